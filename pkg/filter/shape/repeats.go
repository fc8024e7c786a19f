package shape

import (
	"strconv"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// repeats counts a line, or a cycle of a few lines such as the frames of a
// recursion, that is printed several times in a row.
func repeats(lines []*page.Line, c *Context) {
	const longestCycle = 8
	wantsEachLine := c.Intent.Has(intent.Selects|intent.Bounded) && !c.Overflows
	if c.Intent.Has(intent.Quotes) || wantsEachLine {
		return
	}
	for i := 0; i < len(lines); i++ {
		for period := 1; period <= longestCycle && i+2*period < len(lines); period++ {
			count := cycleCount(lines[i:], period)
			if count < 3 {
				continue
			}
			note := " [repeated " + strconv.Itoa(count) + " times]"
			if period > 1 {
				note = "\n[these " + strconv.Itoa(period) + " lines repeated " + strconv.Itoa(count) + " times]"
			}
			if copies := lines[i+period : i+count*period]; sizeOf(copies) > 2*len(note) {
				lines[i+period-1].Annotate(note)
				lines[i+period-1].Absorb(copies...)
				i += count*period - 1
				break
			}
		}
	}
}

// cycleCount is how many times in a row the first lines, period in number, are printed.
func cycleCount(lines []*page.Line, period int) int {
	if lines[period].Text() != lines[0].Text() {
		return 1
	}
	end := 1
	for end < len(lines) && lines[end].Follows(lines[end-1]) && lines[end].Text() == lines[end%period].Text() {
		end++
	}
	return end / period
}

func sizeOf(lines []*page.Line) (size int) {
	for _, line := range lines {
		size += line.Size()
	}
	return size
}

// clockRepeats keeps the first and the last of a run of lines in which nothing differs but the time stamp.
func clockRepeats(lines []*page.Line, c *Context) {
	const fewest = 8
	if c.Intent.Has(intent.Lists|intent.Capped) && !c.Overflows {
		return
	}
	alike := func(a, b *page.Line) bool { return page.OnlyTimeDiffers(a.Text(), b.Text()) }
	for run := range page.Chains(lines, alike) {
		if len(run) >= fewest && run[0].Text() != run[len(run)-1].Text() && !run[0].Reported() {
			omitAll(run[1:len(run)-1], "the same but for the time")
		}
	}
}
