package compaction

import (
	"time"

	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/structs"
)

// pause is the state of the client between two turns.
type pause struct {
	Tokens      int
	IdleMS      float64
	CacheLeftMS float64
	// Status is idle unless a turn runs or a question waits, and Typing tells that the prompt box holds text.
	Status      string
	Typing      bool
	Interactive bool
}

// pauseIn reads a ModPause. One comes after every turn, so it does without the start-up of structs.Decode.
func pauseIn(fields hook.Object) pause {
	return pause{
		Tokens: int(fields.Number("tokens")),
		IdleMS: fields.Number("idle_ms"), CacheLeftMS: fields.Number("cache_left_ms"),
		Status: fields.Text("status"), Typing: fields.IsTrue("typing"), Interactive: fields.IsTrue("interactive"),
	}
}

func answerPause(paths config.Paths, e *event, p pause) ([]byte, error) {
	_ = e.keepArchives(transcriptStart(e.TranscriptPath)) // The next turn tries again.
	conf, err := paths.Load()
	if !conf.Compact.On(e.Cwd) {
		return nil, err
	}
	return p.advise(conf.Compact)
}

// advice tells the mod to go on, or when to ask again. With neither it waits for the next turn.
type advice struct {
	Go bool `json:"go,omitempty"`
	// Why is what the mod puts after /compact, so that the person sees who typed it.
	Why    string `json:"why,omitempty"`
	WaitMS int64  `json:"wait_ms,omitempty"`
}

// The reasons for an early compaction.
const (
	whenIdle  = transcript.EarlyStart + "idle, and the cache is cold)"
	whenLarge = transcript.EarlyStart + "past at_tokens)"
)

// Schedule is the user's choice of when to compact early.
func Schedule(conf config.Compact) compact.Schedule {
	return compact.Schedule{AfterIdle: conf.IdleTime(), AtTokens: int(conf.AtTokens)}
}

func (p pause) advise(conf config.Compact) ([]byte, error) {
	milliseconds := func(count float64) time.Duration { return time.Duration(count * float64(time.Millisecond)) }
	schedule := Schedule(conf)
	wait, ever := schedule.Wait(compact.Pause{
		Tokens: p.Tokens, Idle: milliseconds(p.IdleMS), CacheLeft: milliseconds(p.CacheLeftMS),
	})
	switch {
	case !ever || !p.Interactive:
		return nil, nil
	case wait > 0:
		return structs.Encode(advice{WaitMS: wait.Milliseconds() + 1})
	case p.Status != "idle" || p.Typing:
		// Soon at first, since a turn that has just ended may still count as running.
		wait = min(max(milliseconds(p.IdleMS)/2, time.Second), time.Minute)
		return structs.Encode(advice{WaitMS: wait.Milliseconds()})
	case schedule.IsPastSize(p.Tokens):
		return structs.Encode(advice{Go: true, Why: whenLarge})
	}
	return structs.Encode(advice{Go: true, Why: whenIdle})
}
