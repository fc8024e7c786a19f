package parallel

import "testing"

func TestAPanicReachesTheCallerOnceAllTasksHaveEnded(t *testing.T) {
	handover, ended := make(chan bool), false
	defer func() {
		if cause := recover(); cause != "fault" || !ended {
			t.Errorf("recovered %v, and the other task ended: %v", cause, ended)
		}
	}()
	Do(func() { ended = <-handover }, func() { handover <- true; panic("fault") })
}

func TestAQueueFinishesTasksInOrderAndHoldsFew(t *testing.T) {
	var queue Queue
	const count = 50
	finished := 0
	for number := range count {
		ran := false
		queue.Add(func() { ran = true }, func() {
			if !ran || number != finished {
				t.Errorf("task %d was finished after %d others, and had run: %v", number, finished, ran)
			}
			finished++
		})
		if number-finished >= longestQueue {
			t.Fatalf("%d tasks are waiting", number+1-finished)
		}
	}
	if queue.Flush(); finished != count {
		t.Errorf("%d tasks were finished", finished)
	}
}
