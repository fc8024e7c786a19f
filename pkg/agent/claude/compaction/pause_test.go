package compaction

import (
	"testing"

	"hookctl/pkg/hook"
)

func TestEveryFieldOfAPauseIsRead(t *testing.T) {
	fields, err := hook.ParseObject([]byte(
		`{"tokens":9,"idle_ms":1.5,"cache_left_ms":-2,"status":"idle","typing":true,"interactive":true}`))
	want := pause{Tokens: 9, IdleMS: 1.5, CacheLeftMS: -2, Status: "idle", Typing: true, Interactive: true}
	if got := pauseIn(fields); err != nil || got != want {
		t.Errorf("got %+v: %v", got, err)
	}
}
