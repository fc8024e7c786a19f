package parallel

import "runtime"

// Queue runs tasks on other cores, and finishes each on the caller's, in the order in which they were added.
// Only a few are under way at a time, which bounds their memory. Its zero value is empty.
type Queue struct{ waiting []*queued }

type queued struct {
	running Group
	finish  func()
}

const longestQueue = 6

// Add starts a task. If the queue is then full, it finishes the oldest.
func (q *Queue) Add(task, finish func()) {
	next := &queued{finish: finish}
	next.running.Go(task)
	if q.waiting = append(q.waiting, next); len(q.waiting) >= min(longestQueue, 2*runtime.GOMAXPROCS(0)) {
		q.finishOldest()
	}
}

// Flush finishes all tasks.
func (q *Queue) Flush() {
	for len(q.waiting) > 0 {
		q.finishOldest()
	}
}

func (q *Queue) finishOldest() {
	oldest := q.waiting[0]
	q.waiting[0], q.waiting = nil, q.waiting[1:]
	oldest.running.Wait()
	oldest.finish()
}
