package filter

import (
	"regexp"
	"slices"

	"hookctl/pkg/filter/page"
)

func matchesAny(patterns []*regexp.Regexp, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

// pinKept puts the lines that the user wants out of every rule's reach.
func pinKept(lines []*page.Line, keep []*regexp.Regexp) {
	for _, line := range lines {
		if matchesAny(keep, line.Text()) {
			line.Keep()
		}
	}
}

// dropUnwanted omits the lines that the user does not want, other than failures.
func dropUnwanted(lines []*page.Line, drop []*regexp.Regexp) {
	for _, line := range lines {
		if !line.Protected() && matchesAny(drop, line.Text()) && line.Level() < page.Failure {
			line.Omit(page.Unwanted)
		}
	}
}
