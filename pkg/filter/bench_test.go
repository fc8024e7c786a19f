package filter

import (
	"fmt"
	"strings"
	"testing"
)

// generate repeats numbered lines up to a size.
func generate(size int, line func(i int) string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(line(i))
	}
	return text.String()
}

// letters spells a number without digits, so that each line has a template of its own.
func letters(n int) string {
	return strings.Map(func(digit rune) rune { return 'g' + digit - '0' }, fmt.Sprint(n))
}

type load struct {
	name string
	line func(i int) string
}

func loads() []load {
	return []load{
		{"short lines", func(i int) string { return fmt.Sprintln(i % 10000) }},
		{"distinct lines", func(i int) string { return "the word " + letters(i) + " is like no other word\n" }},
		{"one line", func(i int) string { return fmt.Sprintf("function f%d(e){return e}", i) }},
		{"log", func(i int) string {
			return fmt.Sprintf("2026-01-02T03:04:%02d INFO served /orders/%d in %dms\n", i%60, i, i%97)
		}},
		{"go test", func(i int) string {
			return fmt.Sprintf("=== RUN   TestCase%[1]d\n--- PASS: TestCase%[1]d (0.00s)\n", i)
		}},
		{"findings", func(i int) string { return fmt.Sprintf("src/f%d.c:%d:3: error: unused variable 'v'\n", i/9, i) }},
		{"failures", func(i int) string { return "error: " + letters(i) + " is broken\n" }},
		{"json", func(i int) string { return fmt.Sprintf("{\n  \"id\": %d,\n  \"tags\": [\"a\", \"b\"]\n}\n", i) }},
		{"open brackets", func(int) string { return "[\n" }},
		{"stairs", func(i int) string { return strings.Repeat(" ", 1+i%400) + "✓ passes\n" }},
		{"redraws", func(i int) string { return fmt.Sprintf("\x1b[2K\r%d%%", i) }},
		{"notes", func(i int) string {
			return "a.py:1: " + [...]string{"error", "note"}[min(i, 1)] + ": it is " + letters(i) + "\n"
		}},
		{"hits", func(i int) string { return fmt.Sprintf("src/pkg%d/f%d.go:%d:\treturn total\n", i/90, i/9, i) }},
		{"chinese", func(i int) string { return "订单 " + letters(i) + " 已经处理完毕，没有任何问题\n" }},
		{"small documents after a large one", func(i int) string {
			return "[\n\"" + strings.Repeat("x", 200_000*max(0, 1-i)+200) + "\"]\n"
		}},
		{"blank lines", func(int) string { return "\n" }},
		{"quotes", func(int) string { return "a.c:1:1: warning: x" + strings.Repeat("it's ‘", 200) + "\n" }},
	}
}

// BenchmarkApply shows that time per byte does not grow with the size.
func BenchmarkApply(b *testing.B) {
	for _, load := range loads() {
		for _, size := range []int{30_000, 300_000, 2_000_000, 50_000_000} {
			b.Run(fmt.Sprintf("%s/%d", load.name, size), func(b *testing.B) {
				in := input("make", 0, generate(size-1500, load.line))
				b.SetBytes(int64(len(in.Output)))
				b.ReportAllocs()
				for b.Loop() {
					Apply(in)
				}
			})
		}
	}
}
