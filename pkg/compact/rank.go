package compact

import (
	"container/heap"

	"hookctl/internal/tokens"
)

// What markers cost, in tokens.
const (
	headerCost = 28
	gapCost    = 8
	entryCost  = 28
)

// candidate is a piece, a declaration within one, or a call's line in a list.
type candidate struct {
	piece       *piece
	declaration *declaration
	entry       *step
	// gain is the worth for each token, as last worked out.
	gain  float64
	order int
}

type queue []candidate

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].gain > q[j].gain || q[i].gain == q[j].gain && q[i].order < q[j].order
}
func (q *queue) Push(any) { panic("the queue only shrinks") }
func (q *queue) Pop() any { *q = (*q)[:len(*q)-1]; return nil }

// rank picks what gives most for its cost, again and again. A name counts only
// the first time that it comes into view, so a gain is worked out anew before its pick.
func (c *compaction) rank() {
	a := c.appraise()
	q := a.candidates()
	heap.Init(&q)
	spent := 0
	for _, cost := range c.picks {
		spent += cost
	}
	for len(q) > 0 && spent < c.budget*3/2 {
		if gain := a.gain(q[0]); gain < q[0].gain {
			q[0].gain = gain
			heap.Fix(&q, 0)
			continue
		}
		best := q[0]
		heap.Pop(&q)
		if cost := a.cost(best); best.gain > 0 && cost <= c.budget/3 {
			a.take(best, c.pick(cost))
			spent += cost
		}
	}
}

func (a *appraisal) candidates() (q queue) {
	add := func(c candidate) {
		c.gain, c.order = a.gain(c), len(q)
		q = append(q, c)
	}
	for _, piece := range a.pieces {
		add(candidate{piece: piece})
		for _, declaration := range piece.declared {
			add(candidate{piece: piece, declaration: declaration})
		}
	}
	for _, s := range a.steps {
		if s.kind == call {
			add(candidate{entry: s})
		}
	}
	return q
}

func (a *appraisal) gain(c candidate) float64 {
	switch {
	case c.entry != nil:
		return c.entry.entryWorth()
	case c.declaration != nil && c.piece.rank != never:
		return 0
	case c.declaration != nil:
		need := c.piece.worth
		if id, known := a.ids[c.declaration.name]; known {
			need += a.need(id)
		}
		return need / float64(declarationCost(c.declaration)+1)
	}
	need := 0.0
	for _, id := range c.piece.names {
		need += a.need(id)
	}
	// The call that a piece stands under is paid for by all that stays of the passage.
	shared := float64(c.piece.passage.tokens) / float64(c.piece.passage.tokens+headerCost+callCost)
	return (c.piece.worth + need/float64(c.piece.tokens+gapCost)) * shared
}

func declarationCost(d *declaration) int { return tokens.Count(d.name) + 1 }

func (a *appraisal) cost(c candidate) int {
	switch {
	case c.entry != nil && c.entry.shown != never:
		return 0
	case c.entry != nil:
		return entryCost
	case c.declaration != nil:
		return declarationCost(c.declaration)
	case c.piece.passage.step.shown == never:
		return c.piece.tokens + c.piece.passage.step.overhead() + headerCost
	}
	return c.piece.tokens + gapCost/2
}

func (a *appraisal) take(c candidate, at rank) {
	switch {
	case c.entry != nil:
		c.entry.listed = min(c.entry.listed, at)
	case c.declaration != nil:
		s := c.piece.passage.step
		c.declaration.rank, s.listed = at, min(s.listed, at)
		if id, known := a.ids[c.declaration.name]; known {
			a.names[id].inView = true
		}
	default:
		s := c.piece.passage.step
		c.piece.rank, s.shown = at, min(s.shown, at)
		for _, id := range c.piece.names {
			a.names[id].inView = true
		}
	}
}
