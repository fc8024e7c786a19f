package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	minRounds = 5
	// A row that has taken this long stops at fewestRounds.
	longRow, fewestRounds = 4 * time.Second, 3
)

// process is one thing to time.
type process struct {
	argv []string
	// stdin is a file, and an event if it ends in .json.
	stdin string
	// data are the files whose bytes the process works through, if not stdin.
	data []string
	// before runs ahead of each round, untimed.
	before func()
	// without is the same work without us, whose time is taken off.
	without  []string
	exitCode int
	// prints is text that the output must hold, so that we do not time a hook that gave up.
	prints string
}

// printing is the process with a text that its output must hold.
func (p process) printing(text string) process {
	p.prints = text
	return p
}

// reading is the process with the files that it works through.
func (p process) reading(files ...string) process {
	p.data = files
	return p
}

// contender is something to time, and the place for its median.
type contender struct {
	run    func() (time.Duration, error)
	median *time.Duration
}

// race runs the contenders in turns, so that they meet the same noise. The order changes, because a process
// is slower after one that has emptied the CPU's caches.
func race(budget time.Duration, contenders []contender) error {
	times := make([][]time.Duration, len(contenders))
	for rounds, start := 0, time.Now(); !enough(rounds, time.Since(start), budget); rounds++ {
		for _, i := range rand.Perm(len(contenders)) {
			elapsed, err := contenders[i].run()
			if err != nil {
				return err
			}
			times[i] = append(times[i], elapsed)
		}
	}
	for i, c := range contenders {
		slices.Sort(times[i])
		*c.median = times[i][len(times[i])/2]
	}
	return nil
}

func enough(rounds int, spent, budget time.Duration) bool {
	if spent > max(budget, longRow) {
		return rounds >= fewestRounds
	}
	return rounds >= minRounds && spent >= budget
}

// measure times a process beside each baseline that applies to it.
func (w *world) measure(p process) (r result, err error) {
	var contenders []contender
	enter := func(p process, median *time.Duration) {
		contenders = append(contenders, contender{func() (time.Duration, error) {
			elapsed, _, err := w.run(p)
			return elapsed, err
		}, median})
	}
	enter(p, &r.own)
	enter(process{argv: []string{w.program("empty")}}, &r.empty)
	data := p.data
	if data == nil && p.stdin != "" {
		data = []string{p.stdin}
	}
	for _, file := range data {
		info, err := os.Stat(file)
		if err != nil {
			return r, err
		}
		r.size += info.Size()
	}
	if data != nil {
		enter(process{argv: append([]string{"md5sum"}, data...)}, &r.md5)
	}
	if strings.HasSuffix(p.stdin, ".json") && p.data == nil {
		enter(process{argv: []string{"jq", "-r", ".hook_event_name"}, stdin: p.stdin}, &r.other)
		r.otherName = "jq"
	}
	var without time.Duration
	if p.without != nil {
		enter(process{argv: p.without, exitCode: p.exitCode}, &without)
	}
	if r.memory, err = w.peakOf(p); err != nil {
		return r, err
	}
	err = race(w.budget, contenders)
	r.own -= without
	return r, err
}

func (w *world) peakOf(p process) (int64, error) {
	p.argv = append([]string{w.program("peak")}, p.argv...)
	_, output, err := w.run(p)
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(output[strings.LastIndexByte(output, '\n')+1:], 10, 64)
}
