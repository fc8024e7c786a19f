package compact

// glossary holds the names that occur in a conversation.
type glossary struct {
	ids   map[string]int32
	names []name
}

// name is an identifier that a model could not guess.
type name struct {
	// need grows with each mention, and focus with each recent one by the user or the agent.
	need, focus float64
	// pieces counts where it occurs.
	pieces int32
	inView bool
	// A name counts once for each passage, and is listed once for each piece.
	lastMention *mention
	lastPiece   *piece
}

// mention is what one passage adds to each name in it.
type mention struct{ need, focus float64 }

func (p *passage) mention() *mention {
	s := p.step
	isFailure := p == s.text && s.kind == call && s.result.Failed
	if !p.isTalk() && p.field == nil && !isFailure {
		return &mention{need: recency(s.age, nameHalfAge)}
	}
	m := spokenAt(s.age)
	if p.isStanding() {
		m.focus = 1
	}
	return m
}

func spokenAt(age int) *mention {
	return &mention{need: spokenMention * recency(age, nameHalfAge), focus: recency(age, focusHalfAge)}
}

func (g *glossary) note(text string, m *mention) int32 {
	id, known := g.ids[text]
	if !known {
		id = int32(len(g.names))
		g.ids[text], g.names = id, append(g.names, name{})
	}
	if n := &g.names[id]; n.lastMention != m {
		n.lastMention, n.need, n.focus = m, n.need+m.need, n.focus+m.focus
	}
	return id
}

func (g *glossary) noteNames(p *piece, m *mention) {
	EachName(p.text, func(text string) {
		id := g.note(text, m)
		if n := &g.names[id]; n.lastPiece != p {
			n.lastPiece, n.pieces, p.names = p, n.pieces+1, append(p.names, id)
		}
	})
}

// readWhole notes the names of a passage that stays whole, or of an input that will not stay.
func (g *glossary) readWhole(p *passage) {
	stays := p.whole != never
	isRecentInput := p.field != nil && p.step.age <= horizon
	if p.free || !stays && !isRecentInput {
		return
	}
	m := p.mention()
	EachName(p.text, func(text string) {
		id := g.note(text, m)
		g.names[id].inView = g.names[id].inView || stays
	})
}

// readArguments notes the names in a call's short fields, such as a pattern.
func (g *glossary) readArguments(s *step) {
	if s.age > horizon {
		return
	}
	m := spokenAt(s.age)
	for i := range s.act.Fields {
		if field := &s.act.Fields[i]; field.isShort() {
			EachName(field.Text, func(text string) { g.note(text, m) })
		}
	}
}

// need is what it is worth to bring a name into view.
func (g *glossary) need(id int32) float64 {
	if g.names[id].inView {
		return 0
	}
	return nameWorth * min(g.names[id].need, mostMentions)
}
