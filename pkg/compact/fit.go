package compact

import "hookctl/internal/tokens"

// fit renders as many picks as the budget holds. The cost of a pick is only an
// estimate, since markers merge and split, so each try corrects the one before.
func (c *compaction) fit() (best rendering, ok bool) {
	const tries = 6
	closeEnough := c.budget / 100
	best = c.render(0)
	room := c.roomBeside(best.size)
	if room < 0 {
		return best, false
	}
	count, fitting, tooMany := 0, 0, len(c.picks)+1
	for range tries {
		if count = c.adjust(count, room); count >= tooMany || count < fitting {
			count = (fitting + tooMany) / 2
		}
		if count == fitting {
			break
		}
		attempt := c.render(count)
		if room = c.roomBeside(attempt.size); room < 0 {
			tooMany = count
			continue
		}
		if best, fitting = attempt, count; room <= closeEnough {
			break
		}
	}
	return best, true
}

// roomBeside is how many more tokens may stay. It is negative if the size is too large.
func (c *compaction) roomBeside(kept size) int {
	if kept.bytes > c.byteBudget {
		return min(c.budget-kept.tokens, -1-tokens.OfBytes(kept.bytes-c.byteBudget))
	}
	return min(c.budget-kept.tokens, tokens.OfBytes(c.byteBudget-kept.bytes))
}

// adjust adds picks to a count while there is room, or takes them away while it is lacking.
func (c *compaction) adjust(count, room int) int {
	for ; room < 0 && count > 0; count-- {
		room += c.picks[count-1]
	}
	for ; count < len(c.picks) && c.picks[count] <= room; count++ {
		room -= c.picks[count]
	}
	return count
}
