package page

import (
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// Clock returns the offsets of the first time of day in a text, with its fraction. Both are 0 if there is none.
func Clock(text string) (start, end int) {
	const size = len("03:04:05")
	for colon := 0; ; colon++ {
		next := strings.IndexByte(text[colon:], ':')
		if next < 0 {
			return 0, 0
		}
		colon += next
		if start = colon - len("03"); start >= 0 && start+size <= len(text) && isClock(text[start:start+size]) {
			if end = start + size; strs.HasPrefix(text[end:], ".", ",") && StartsWithDigit(text[end+1:]) {
				end += 1 + Digits(text[end+1:])
			}
			return start, end
		}
	}
}

func isClock(text string) bool {
	return text[5] == ':' && Digits(text)+Digits(text[3:])+Digits(text[6:]) == 6
}

// aroundStamp returns the text on both sides of a line's time stamp. A time is a
// stamp at the start of the line or after a date. Elsewhere it may be a duration.
func aroundStamp(text string) (before, after string, ok bool) {
	start, end := Clock(text)
	return text[:start], text[end:], end > 0 && (start <= 1 || endsInDate(text[:start]))
}

// endsInDate matches "2026-01-02T" and "2026/01/02 ".
func endsInDate(text string) bool {
	const day = len("-02T")
	if len(text) < day || !strs.HasSuffix(text, "T", " ") {
		return false
	}
	end := text[len(text)-day:]
	return strs.HasPrefix(end, "-", "/") && Digits(end[1:]) == 2
}

// OnlyTimeDiffers reports whether two lines say the same at different times of one day.
func OnlyTimeDiffers(a, b string) bool {
	if len(a) != len(b) || a == "" || a[len(a)-1] != b[len(b)-1] {
		return false
	}
	beforeA, afterA, ok := aroundStamp(a)
	if !ok || !strings.ContainsFunc(strings.TrimPrefix(afterA, "Z"), isLetter) {
		return false
	}
	return strings.HasPrefix(b, beforeA) && strings.HasSuffix(b, afterA) && hasStamp(b)
}

func hasStamp(text string) bool { _, _, ok := aroundStamp(text); return ok }

func isLetter(c rune) bool { return c >= 0x80 || strs.IsLetter(byte(c)) }

// CountsOn reports whether b is a with one number raised by one, the time stamp
// aside. A number that is part of a name, as in tenant-7 or v2, is no counter.
func CountsOn(a, b string) bool {
	if beforeA, afterA, ok := aroundStamp(a); ok {
		beforeB, afterB, _ := aroundStamp(b)
		if beforeA != beforeB {
			return false
		}
		a, b = afterA, afterB
	}
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start > 0 && strs.IsDigit(a[start-1]) {
		start--
	}
	endA, endB := start+Digits(a[start:]), start+Digits(b[start:])
	if a[endA:] != b[endB:] || start > 0 && !strings.ContainsAny(a[start-1:start], " \t#[(=:,") {
		return false
	}
	first, errA := strconv.Atoi(a[start:endA])
	second, errB := strconv.Atoi(b[start:endB])
	return errA == nil && errB == nil && second == first+1
}
