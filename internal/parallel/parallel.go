// Package parallel shares work between cores. A panic goes back to the
// caller's goroutine, where a hook can recover from it and stay silent.
package parallel

import "sync"

// Group is a set of running tasks. Its zero value is empty.
type Group struct {
	running  sync.WaitGroup
	once     sync.Once
	panicked any
}

// Go starts a task.
func (g *Group) Go(task func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.once.Do(func() { g.panicked = cause })
			}
		}()
		task()
	})
}

// Wait returns when all tasks have ended, and panics if one of them did.
func (g *Group) Wait() {
	if g.running.Wait(); g.panicked != nil {
		panic(g.panicked)
	}
}

// Do runs the tasks at the same time, and waits for them.
func Do(tasks ...func()) {
	var group Group
	for _, task := range tasks {
		group.Go(task)
	}
	group.Wait()
}
