package main

import (
	"fmt"
	"strings"
	"time"
)

const tableHead = `| What | Input | Time | × empty Go | × md5sum | × other | Memory | Target |
|---|--:|--:|--:|--:|--:|--:|---|`

// result holds medians. A zero is something that was not measured.
type result struct {
	size, memory           int64
	own, empty, md5, other time.Duration
	otherName              string
}

func (r result) String() string {
	var took, other string
	if r.own != 0 {
		took = fmt.Sprintf("%.1f ms", r.own.Seconds()*1000)
	}
	if r.other != 0 {
		other = ratio(r.own, r.other) + " " + r.otherName
	}
	cells := []string{spellSize(r.size), took, ratio(r.own, r.empty), ratio(r.own, r.md5), other, spellSize(r.memory)}
	return strings.Join(cells, " | ")
}

func ratio(own, baseline time.Duration) string {
	switch {
	case baseline == 0:
		return ""
	case own < 3*baseline:
		return fmt.Sprintf("%.2f", float64(own)/float64(baseline))
	}
	return fmt.Sprintf("%.1f", float64(own)/float64(baseline))
}

func spellSize(bytes int64) string {
	switch {
	case bytes == 0:
		return ""
	case bytes < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999.5e3:
		return fmt.Sprintf("%.0f KB", float64(bytes)/1e3)
	case bytes < 999.5e6:
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.0f GB", float64(bytes)/1e9)
}

// target holds the most that a row may take, as multiples of its baselines. Zero means no bound.
type target struct{ empty, md5, other, megabytes float64 }

func (t target) judge(r result) string {
	var bounds []string
	verdict := "met"
	for _, bound := range []struct {
		most, got float64
		unit      string
	}{
		{t.empty, float64(r.own) / float64(r.empty), "× empty"},
		{t.md5, float64(r.own) / float64(r.md5), "× md5sum"},
		{t.other, float64(r.own) / float64(r.other), "× " + r.otherName},
		{t.megabytes, float64(r.memory) / 1e6, " MB"},
	} {
		if bound.most == 0 {
			continue
		}
		bounds = append(bounds, fmt.Sprintf("%g%s", bound.most, bound.unit))
		if measuredAndWithin := bound.got > 0 && bound.got <= bound.most; !measuredAndWithin {
			verdict = "**missed**"
		}
	}
	if bounds == nil {
		return ""
	}
	return strings.Join(bounds, ", ") + ": " + verdict
}
