package filter

import (
	"slices"
	"strings"

	"hookctl/internal/tokens"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
	"hookctl/pkg/filter/shape"
)

const footerStart = "[full output: "

// Apply filters one output.
func Apply(in Input) Result {
	j := newJob(in)
	if why := j.exemption(); why != "" {
		return Result{Why: why}
	}
	best := j.attempt(false)
	if j.overflows || j.huge {
		return best
	}
	// The footer can cost more than the omissions save, so a result that drops
	// nothing competes, and wins when it is close.
	before, cost := tokens.Count(in.Output), tokens.Count(best.Text)
	if best.Dropped && !j.obeysUser() && (before-cost < 500 || !clearlySmaller(cost, before)) {
		whole := j.attempt(true)
		if wholeCost := tokens.Count(whole.Text); wholeCost <= cost+cost/10 || !clearlySmaller(cost, before) {
			best, cost = whole, wholeCost
		}
	}
	if !best.Changed || !clearlySmaller(cost, before) || len(best.Text) >= len(in.Output) {
		return Result{Why: "no rule makes it clearly smaller"}
	}
	return best
}

// exemption says why an output must stay as it is, if it must.
func (j job) exemption() string {
	switch {
	case len(j.Output) < MinSize:
		return "it is short"
	case len(j.Output) > MaxSize:
		return "it is too large"
	case isBinary(j.Output):
		return "it is binary"
	case hasFooter(j.Output) || j.Intent.Has(intent.Filtered):
		return "it is filtered already"
	case j.Intent.Has(intent.ReadsSaved):
		return "the command reads saved output"
	case j.overflows:
		return ""
	case j.Intent.Has(intent.Reads):
		return "the command reads a file or a document"
	case j.Intent.Has(askedFor) && j.huge:
		return "the command asks for all of it"
	}
	return ""
}

// isBinary looks at the start, as git and grep do.
func isBinary(output string) bool {
	start := output[:min(len(output), 8<<10)]
	valid := len(strings.ToValidUTF8(start, ""))
	return strings.IndexByte(start, 0) >= 0 || valid < len(start)*3/4
}

func hasFooter(output string) bool {
	end := strings.TrimRight(output[max(0, len(output)-4<<10):], "\r\n ")
	last := end[strings.LastIndexByte(end, '\n')+1:]
	return strings.HasPrefix(last, footerStart) && strings.HasSuffix(last, "]")
}

// job is an Input with what follows from it.
type job struct {
	Input
	// overflows means that the client would cut the output blindly.
	overflows bool
	huge      bool
	needles   []string
}

func newJob(in Input) job {
	return job{Input: in, overflows: !in.Window.fits(in.Output), huge: isHuge(in.Output), needles: needles(in.Intent.Patterns)}
}

func (j job) obeysUser() bool { return j.Options.OnlyErrors || len(j.Options.Drop) > 0 }

// attempt runs the whole pipeline. A lossless one drops nothing.
func (j job) attempt(lossless bool) Result {
	lines := j.split()
	log := stepLog{lines: lines, enabled: j.Explain}
	log.start(j.Output)
	context := &shape.Context{
		Intent: j.Intent.Set, Needles: j.needles, Threshold: j.Options.Threshold, Leniency: j.Options.Leniency,
		Overflows: j.overflows, Sifted: j.huge, Lossless: lossless,
	}
	visible := lines.Visible()
	pinKept(visible, j.Options.Keep)
	for _, s := range shape.All() {
		visible = s.Apply(visible, context)
		log.record(s.Name)
		if s.Name == shape.Redraws && !lossless { // From here on, lines read as on a screen.
			visible = dropUnwanted(visible, j.Options.Drop)
			log.record("drop")
		}
	}
	if !lossless {
		j.cut(visible, context)
		log.record("head and tail")
	}
	text, dropped := j.render(lines)
	if (j.overflows || j.huge) && !j.withinBudget(lines, text) {
		j.fit(lines, context)
		log.record("client's limit")
		text, dropped = j.render(lines)
	}
	if !j.Window.fits(text) {
		return Result{Why: "the client has no room for a footer"}
	}
	return Result{Changed: true, Dropped: dropped, Text: text, Steps: log.steps}
}

func (j job) render(lines page.Page) (text string, dropped bool) {
	text, dropped = lines.Render()
	if dropped {
		text += "\n" + footerStart + j.RecoveryPath + "]"
	}
	if strings.HasSuffix(j.Output, "\n") {
		text += "\n"
	}
	return text, dropped
}

// needles are the longest literal words of the alternatives of search patterns.
func needles(patterns []string) (words []string) {
	for _, pattern := range patterns {
		for alternative := range strings.SplitSeq(pattern, "|") {
			alternative = strings.NewReplacer(`\b`, "*", `\s`, "*", `\w`, "*", `\d`, "*").Replace(alternative)
			parts := strings.FieldsFunc(alternative, func(c rune) bool { return strings.ContainsRune(`\.*+?()[]{}^$`, c) })
			if len(parts) > 0 && len(words) < 8 {
				words = append(words, slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }))
			}
		}
	}
	return words
}
