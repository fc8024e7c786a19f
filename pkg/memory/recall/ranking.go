package recall

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"hookctl/pkg/agent/claude/transcript"
)

const (
	// A word's weight is known only after the last message. So a ranking holds on to several times as many
	// messages as can be asked for, judged by the weights so far, and sheds the rest when it has this many.
	shortlist = 4 * MaxLimit
	mostHeld  = 4 * shortlist
	// Past this many bytes of text, long messages are reduced to their excerpts.
	mostBytes   = 12 << 20
	longMessage = 4 << 10
)

// ranking keeps the best messages of any number, in bounded memory.
type ranking struct {
	query      Query
	candidates []*candidate
	// byText finds the candidate with the same words. Forks copy messages, and people repeat themselves.
	byText map[uint64]*candidate
	seed   maphash.Seed
	bytes  int
	// messages counts all that were seen, and holding those in which each term occurs.
	messages int
	holding  []int
}

type candidate struct {
	transcript.Speech
	match
	path  string
	hash  uint64
	score float64
	// isExcerpt means that Text has been redacted and shortened.
	isExcerpt bool
}

func newRanking(query Query) *ranking {
	return &ranking{
		query: query, byText: map[uint64]*candidate{}, seed: maphash.MakeSeed(), holding: make([]int, len(query.terms)),
	}
}

func (r *ranking) add(next *candidate) {
	r.messages++
	if len(next.closest) == 0 {
		return
	}
	for _, p := range next.closest {
		r.holding[p.term]++
	}
	next.hash = maphash.String(r.seed, next.Text)
	r.bytes += next.bytes()
	if held := r.byText[next.hash]; held == nil {
		r.candidates, r.byText[next.hash] = append(r.candidates, next), next
	} else if next.replaces(held) {
		*held = *next
	}
	if len(r.candidates) >= mostHeld || r.bytes > mostBytes {
		r.shed()
	}
}

// replaces chooses between two places of one text: the newer conversation, and within one conversation
// the first place, since a compaction writes messages again. The queue's note of a message comes last.
func (c *candidate) replaces(other *candidate) bool {
	if c.path == other.path {
		return other.Queued && !c.Queued
	}
	return c.Time.After(other.Time)
}

func (c *candidate) bytes() int { return len(c.Text) + len(c.Question) }

func (r *ranking) shed() {
	r.candidates, r.bytes = r.best(shortlist), 0
	clear(r.byText)
	for _, c := range r.candidates {
		if c.bytes() > longMessage && r.bytes+c.bytes() > mostBytes/3 {
			r.reduce(c)
		}
		r.byText[c.hash] = c
		r.bytes += c.bytes()
	}
}

func (r *ranking) reduce(c *candidate) {
	if !c.isExcerpt {
		c.Text = r.query.telling(c.match, r.weights()).excerpt(redacted(c.Speech))
		c.Question, c.isExcerpt = "", true
	}
}

// weights are higher for the terms that fewer messages hold.
func (r *ranking) weights() []float64 {
	weights := make([]float64, len(r.holding))
	for i, holding := range r.holding {
		weights[i] = math.Log(1 + float64(r.messages)/float64(1+holding))
	}
	return weights
}

// best sorts the candidates, the newer first among equals, and returns the first ones.
func (r *ranking) best(count int) []*candidate {
	weights := r.weights()
	for _, c := range r.candidates {
		c.score = c.match.score(weights)
	}
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), b.Time.Compare(a.Time))
	})
	return slices.Clone(r.candidates[:min(count, len(r.candidates))])
}
