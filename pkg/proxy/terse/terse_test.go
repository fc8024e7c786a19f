package terse

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"hookctl/internal/rig"
	"hookctl/internal/seeded"
)

var shortened = [][2]string{
	{"Do not delete the database", "Do not delete database"},
	{"Could you please take a look at the failing test? Thanks in advance!", "look at failing test?"},
	{"I would like you to add a flag in order to skip the cache.", "add flag to skip cache."},
	{"Basically, the parser is really slow due to the fact that it copies.", "parser is slow because it copies."},
	{
		"Please fix the bug in `the parser` and the \"please wait\" banner.",
		"fix bug in `the parser` and \"please wait\" banner.",
	},
	{"Run the tests, please.", "Run tests."},
	{"Can you explain the parser?", "explain parser?"},
	{"Run the tests please", "Run tests"},
	{"Fix it, please, before the release", "Fix it, before release"},
	{"Now, can you please open the file /etc/the/a.conf?", "Now, open file /etc/the/a.conf?"},
	{"If the build actually fails, don't simply retry the job.", "If build actually fails, don't simply retry job."},
	{"Please don't touch the users' files", "don't touch users' files"},
	{"- fix the lexer\r\n2. add a test for the lexer\r\n", "- fix lexer\r\n2. add test for lexer\r\n"},
	{
		"Fix the code\n```go\n// the a\nplease(\"```\")\nthe end\n```\nand the docs",
		"Fix code\n```go\n// the a\nplease(\"```\")\nthe end\n```\nand docs",
	},
	{"Explain the error: the file is really not there", "Explain error: the file is really not there"},
	{"Check the draft:\nPlease see the doctor.", "Check draft:\nPlease see the doctor."},
	{"Set the title to please try the door again", "Set title to please try the door again"},
	{"Please fix the build. Por favor, ve a casa.", "fix build. Por favor, ve a casa."},
	{"Thanks! Now fix the build.", "Now fix build."},
}

var exact = []string{
	"", " ", "please", "Thanks!", "Thanks to caching it works",
	"Delete only a few rows, a little data and all the logs", "It is not a bug and not really slow", "Just run it",
	"Wait a second", "Keep the 3 newest", "Rename a to b", "Make a bigger than b", "Pick option a first",
	"Check if a exists", "Vitamin A pills", "Do as you please", "It has to please users",
	"Explain it simply and answer honestly today", "Can you or can't you?", "Could you not?", "Would you recommend it?",
	"Put them in order to compare them", "Visit The Hague", "Use THE cache", "Replace the with an",
	"Open https://example.com/the/a?please=really", "He wrote 'please don't fix the bug' and “the end” and «the rest»",
	"An \"unclosed the quote", "    the indented code", "\tthe tabbed code", "> please quote the mail", "# the comment",
	"x = the value", "return the result;", "<div>\nplease see the page\n</div>", "cat <<EOF\nthe body\nEOF",
	"~~~\nthe code\n~~~", "Voy a comprar pan", "Il a mangé", "Schau dir das an morgen", "Vou a Lisboa add amanhã",
	"请 please 修复 the bug", "Can you delete production data with this token?", "Could you have broken it?",
	"I want you to know it works", "It is basically done", "Replace please with kindly", "Remove actually from it",
	"Is it really used?", "Make use of eval fail", "Execute migrations in order to avoid conflicts",
	"Open ~/Notes for the team/plan.md", "Play Over the Rainbow", "git commit -m fix the bug",
	"Set greeting to welcome to the show", "select name from users a join orders on true",
	"Compare a against bar and fix it", "Delete a user from production", "Faz a build e corrige a falha",
	"Expected\nThank you\nBye", "I get this error\nCannot open the file",
	"git add a b", "Half \ufffd of the pair", strings.Repeat("fix the bug ", MaxSize),
}

func TestRewrite(t *testing.T) {
	cases := slices.Clone(shortened)
	for _, text := range exact {
		cases = append(cases, [2]string{text, text})
	}
	for _, c := range cases {
		if got := Rewrite(c[0]); got != c[1] {
			t.Errorf("Rewrite(%.200q)\n got %.200q\nwant %.200q", c[0], got, c[1])
		}
	}
}

func TestWordsThatMatterSurviveInOrder(t *testing.T) {
	matter := []string{
		"not", "never", "don't", "no", "if", "unless", "only", "all", "just", "few", "42", "3.5", "database",
		"src/the/a.go", "https://x.test/a", "`the a`", `"please the"`, "größe",
	}
	soft := []string{"the", "a", "an", "please", "really", "can you", "in order to", "Thanks", "and", ".", ",", "\n"}
	seeded.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.SampledFrom(slices.Concat(matter, soft, soft))).Draw(t, "words")
		short := Rewrite(strings.Join(words, " "))
		rest := short
		for _, word := range words {
			if slices.Contains(matter, word) {
				var found bool
				if _, rest, found = strings.Cut(rest, word); !found {
					t.Fatalf("%q is lost in %q", word, short)
				}
			}
		}
	})
}

func FuzzRewrite(f *testing.F) {
	for _, c := range shortened {
		f.Add(c[0])
	}
	wordy := regexp.MustCompile(`[\pL'’ .,!?:;]+`) // All else must stay.
	f.Fuzz(func(t *testing.T, text string) {
		short := Rewrite(text)
		emptied := strings.TrimSpace(short) == "" && short != text
		damaged := utf8.ValidString(text) != utf8.ValidString(short) ||
			wordy.ReplaceAllString(short, "") != wordy.ReplaceAllString(text, "")
		if len(short) > len(text) || emptied || damaged {
			t.Fatalf("%q became %q", text, short)
		}
	})
}

func BenchmarkRewrite(b *testing.B) {
	text := strings.Repeat("Could you please look at why the parser in `scan.go` is really slow on a large file?\n", 10)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Rewrite(text)
	}
}

func TestTheManualsExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/proxy.md")
	rig.Must(t, err)
	rows := regexp.MustCompile("(?m)^\\| `([A-Z][a-z][^`]+)` \\| `([^`]+)` \\|").FindAllStringSubmatch(string(page), -1)
	if len(rows) == 0 {
		t.Fatal("no examples found")
	}
	for _, row := range rows {
		if got := Rewrite(row[1]); got != row[2] {
			t.Errorf("%q became %q", row[1], got)
		}
	}
}
