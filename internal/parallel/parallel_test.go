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
