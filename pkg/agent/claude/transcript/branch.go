package transcript

import (
	"cmp"
	"hash/maphash"
)

const (
	maxRecords = 1_000_000
	none       = -1
)

// role is what a record means for the shape of a conversation.
type role uint8

const (
	noise   role = iota // only a link in the chain
	aside               // tells us something, but is no turn of the conversation
	turn                // a message or a tool's result
	request             // a prompt, which a rewind replaces with another
)

// tree holds the links between records, to tell which were rewound.
//
// The live branch is not simply the last record's ancestors: parallel calls
// branch too, and links go missing. So a record is live unless it follows from
// a request that lost to another one at the same point of the conversation.
type tree struct {
	seed  maphash.Seed
	index map[uint64]int32
	nodes []node
	// last is the newest turn.
	last int32
}

type node struct {
	line   int32
	parent int32
	// point is the turn that this record follows, past whatever is not a turn.
	point int32
	role  role
}

func newTree() *tree {
	return &tree{seed: maphash.MakeSeed(), index: map[uint64]int32{}, last: none}
}

// has reports a record that was appended before.
func (t *tree) has(rec *header) bool { return t.find(rec.UUID) != none }

func (t *tree) find(uuid string) int32 {
	if i, ok := t.index[maphash.String(t.seed, uuid)]; ok && uuid != "" {
		return i
	}
	return none
}

func (t *tree) add(line int, rec *header, role role) {
	if rec.UUID == "" && role == noise {
		return
	}
	self, link := int32(len(t.nodes)), cmp.Or(rec.Parent, rec.LogicalParent)
	n := node{line: int32(line), parent: t.find(link), role: role}
	n.point = n.parent
	switch {
	case n.parent == none && (link != "" || rec.UUID == ""):
		n.parent = t.last // It belongs to the branch that was being written.
	case n.parent != none && t.nodes[n.parent].role < turn && t.nodes[n.parent].point != none:
		n.point = t.nodes[n.parent].point
	}
	if role >= turn {
		t.last = self
	}
	t.index[maphash.String(t.seed, rec.UUID)] = self
	t.nodes = append(t.nodes, n)
}

// addRepeat gives a repeated record no node of its own. What follows it follows the compaction, but a
// prompt that takes the place of a repeated one competes with the original, as if nothing had been repeated.
func (t *tree) addRepeat(rec *record) {
	standsFor := t.last
	if original := t.find(rec.CopyOf); original != none && t.nodes[original].role == request {
		standsFor = original
		if point := t.nodes[original].point; point != none {
			t.index[maphash.String(t.seed, rec.Parent)] = point
		}
	}
	t.index[maphash.String(t.seed, rec.UUID)] = standsFor
}

// liveLines returns a test for the lines that matter, to be asked in order.
func (t *tree) liveLines() (live func(line int) bool, rewound bool) {
	winners := map[int32]int32{}
	for i, n := range t.nodes {
		if n.role == request {
			winners[n.point] = int32(i)
		}
	}
	// The newest request wins, unless the user went back to an older branch.
	for i := t.last; i != none; i = t.nodes[i].parent {
		if t.nodes[i].role == request {
			winners[t.nodes[i].point] = i
		}
	}
	dead := make([]bool, len(t.nodes))
	for i, n := range t.nodes {
		lost := n.role == request && n.point != none && winners[n.point] != int32(i)
		dead[i] = lost || n.parent != none && dead[n.parent]
		rewound = rewound || lost
	}
	next := 0
	return func(line int) bool {
		for next < len(t.nodes) && int(t.nodes[next].line) < line {
			next++
		}
		known := next < len(t.nodes) && int(t.nodes[next].line) == line
		return known && !dead[next] && t.nodes[next].role != noise
	}, rewound
}
