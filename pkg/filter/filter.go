package filter

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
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
	best := j.attempt(in.Options.Mode == Lossless)
	if j.overflows || j.huge {
		return best
	}
	if !best.Changed || len(best.Text) >= len(in.Output) && !best.Dropped {
		return Result{Why: notSmaller}
	}
	if isMuchSmaller(best, in.Output) {
		return best
	}
	// The footer can cost more than the omissions save, so a result that drops
	// nothing competes, and wins a tie.
	const largeSaving = 500 // tokens
	before, cost := tokens.Count(in.Output), tokens.Count(best.Text)
	isDoubtful := before-cost < largeSaving || !clearlySmaller(cost, before)
	if best.Dropped && isDoubtful && !j.obeysUser() {
		whole := j.attempt(true)
		wholeCost := before
		if whole.Changed {
			wholeCost = tokens.Count(whole.Text)
		}
		if wholeCost <= cost || !clearlySmaller(cost, before) {
			best, cost = whole, wholeCost
		}
	}
	if !best.Changed || !clearlySmaller(cost, before) || len(best.Text) >= len(in.Output) {
		return Result{Why: notSmaller}
	}
	return best
}

const notSmaller = "no rule makes it clearly smaller"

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
	case j.huge && j.Options.Mode == Lossless:
		return "layout alone cannot make it fit"
	case j.overflows && j.Intent.Has(readsFile) && j.Window.showsAllItCan(j.Output):
		return "the client shows more of the file than would fit beside a footer"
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
	return job{
		Input:     in,
		overflows: !in.Window.fits(in.Output),
		huge:      isHuge(in.Output),
		needles:   needles(in.Intent.Patterns),
	}
}

func (j job) obeysUser() bool { return j.Options.OnlyErrors || len(j.Options.Drop) > 0 }

// attempt runs the whole pipeline. A lossless one drops nothing.
func (j job) attempt(lossless bool) Result {
	lines := j.split()
	log := stepLog{lines: lines, enabled: j.Explain}
	log.start(j.Output)
	context := &shape.Context{
		Intent: j.Intent.Set, Needles: j.needles, Threshold: j.Options.Threshold, Overflows: j.overflows,
		MayDrop:    !lossless && (j.overflows || !j.Intent.Has(askedForEachLine)),
		Aggressive: !lossless && j.Options.Mode == Aggressive,
	}
	if len(j.Options.Keep) > 0 {
		pinKept(lines.Visible(), j.Options.Keep)
	}
	if j.overflows && j.Intent.Has(readsFile) {
		j.pinPreview(lines.Visible())
	}
	if !j.Intent.Has(intent.Reads) {
		j.applyShapes(lines, context, lossless, log.record)
	}
	if !j.overflows && !j.huge && j.isAsPrinted(lines) {
		return Result{Why: notSmaller}
	}
	text, dropped := j.render(lines)
	stillTooLong := j.overflows && !j.Window.fitsWithNotes(text) || j.huge
	if stillTooLong && !lossless {
		text, dropped = j.fit(lines, context.TestRun())
		log.record("client's limit")
	}
	if !j.Window.fits(text) {
		return Result{Why: "the client has no room for it"}
	}
	return Result{Changed: true, Dropped: dropped, Text: text, Steps: log.steps}
}

// applyShapes runs the stages in their order, and calls done after each rule.
func (j job) applyShapes(lines *page.Page, context *shape.Context, lossless bool, done func(rule string)) {
	shape.Unwrap().Apply(lines, context, done)
	if context.MayCut() {
		lines.BreakLines() // The members of a long JSON document become lines that a cut can choose from.
	}
	shape.Recognize(lines, context)
	if !lossless && len(j.Options.Drop) > 0 {
		dropUnwanted(lines.Visible(), j.Options.Drop)
		done("drop")
	}
	if context.MayDrop {
		shape.Noise().Apply(lines, context, done)
		j.cutCounters(lines, context.TestRun())
		done("counters")
	}
	if context.MayDrop && context.MayCut() {
		shape.Sampling().Apply(lines, context, done)
	}
	shape.Layout().Apply(lines, context, done)
	if !lossless && j.cutsToHeadAndTail() {
		j.cut(lines.Visible(), context.TestRun())
		done("head and tail")
	}
}

// isAsPrinted reports whether rendering would only give the output back.
func (j job) isAsPrinted(lines *page.Page) bool {
	return lines.Untouched() && strings.IndexByte(j.Output, strs.Escape) < 0
}

func (j job) render(lines *page.Page) (text string, dropped bool) {
	text, dropped = lines.Render()
	end := ""
	if dropped {
		end = "\n" + footerStart + j.RecoveryPath + "]"
	}
	if strings.HasSuffix(j.Output, "\n") {
		end += "\n"
	}
	return text + end, dropped
}

// needles are the longest literal words of the alternatives of search patterns.
func needles(patterns []string) (words []string) {
	for _, pattern := range patterns {
		for alternative := range strings.SplitSeq(pattern, "|") {
			alternative = strings.NewReplacer(`\b`, "*", `\s`, "*", `\w`, "*", `\d`, "*").Replace(alternative)
			parts := strings.FieldsFunc(alternative, isRegexpMark)
			if len(parts) > 0 && len(words) < 8 {
				words = append(words, slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }))
			}
		}
	}
	return words
}

func isRegexpMark(c rune) bool { return strings.ContainsRune(`\.*+?()[]{}^$`, c) }
