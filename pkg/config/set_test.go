package config

import (
	"slices"
	"strings"
	"testing"
)

// In each file, what Set adds stands between « and », and what it removes between ‹ and ›.
var edits = []struct{ key, value, file string }{
	{"defaults.head", "5", "«[defaults]\nhead = 5\n»"},
	{"defaults.head", "5", "# mine\n[defaults] # all\n  head   = ‹9›«5» # short\n"},
	{"defaults.head", "5", "\ufeff[Defaults]\r\ntail = 1 # x\r\n«head = 5\r\n»\r\n[memory]\r\n"},
	{"defaults.head", "5", "[defaults]\n## Why.\n# head = 30\n«head = 5\n»# tail = 30\n"},
	{"defaults.head", "5", "[defaults]\n«head = 5\n»\n# [command.x]\n# head = 30\n"},
	{"defaults.head", "5", "defaults.tail = 1«\ndefaults.head = 5\n»"},
	{"defaults.head", "5", "defaults = {« head = 5,» tail = 1 } # x\n"},
	{"defaults.head", "5", "defaults = {« head = 5»}"},
	{"defaults.head", "5", "[defaults]\nhead = ‹'many'›«5»\n"},
	{"command.git log.mode", "lossless", "[memory]«\n\n[command.\"git log\"]\nmode = \"lossless\"\n»"},
	{`command."python3.12".enabled`, "false", "[command]\n'python3.12'.head = 1\n«\"python3.12\".enabled = false\n»"},
	{"command.R.head", "1", "[command.r]\nhead = 2\n«\n[command.R]\nhead = 1\n»"},
	{"proxy.terse", "true", "[proxy.route.plan]\nmodel = 'm'\n«\n[proxy]\nterse = true\n»"},
	{"proxy.route.plan.model", "4", "«[proxy.route.plan]\nmodel = \"4\"\n»"},
	{"proxy.route.plan.model", "1\n[memory]", "«[proxy.route.plan]\nmodel = \"1\\n[memory]\"\n»"},
	{"compact.after_idle", "30m", "[compact]\nafter_idle = ‹'1h'›«\"30m\"»\n"},
	{"memory.disabled_projects", "~/a", "«[memory]\ndisabled_projects = [\"~/a\"]\n»"},
	{"defaults.keep", `^\d+ # x`, "«[defaults]\nkeep = ['^\\d+ # x']\n»"},
	{"defaults.keep", "['c']", "[defaults]\n«# one\n# two\n»keep = ‹[ # one\n'a#', # two\n]›«['c']» # end\n"},
}

func version(file, keepOpen, keepClose, dropOpen, dropClose string) string {
	for {
		before, rest, found := strings.Cut(file, dropOpen)
		if !found {
			return strings.NewReplacer(keepOpen, "", keepClose, "").Replace(file)
		}
		_, after, _ := strings.Cut(rest, dropClose)
		file = before + after
	}
}

func TestSetChangesOneKeyAndNothingElse(t *testing.T) {
	for _, edit := range edits {
		before, want := version(edit.file, "‹", "›", "«", "»"), version(edit.file, "«", "»", "‹", "›")
		if got, _, err := DefaultPaths(t.TempDir()).Set(before, edit.key, edit.value); got != want || err != nil {
			t.Errorf("%q gave %q, %v", edit.file, got, err)
		}
	}
}

func TestSetRefusesWhatWouldNotLoadOrWouldLoseAList(t *testing.T) {
	for _, c := range []struct{ file, key, value, want string }{
		{"", "mode", "careful", "give its table"},
		{"", "defaults.haed", "5", `unknown key "defaults.haed"`},
		{"", "defaults.head", "5 # x", "whole number"},
		{"", "defaults.mode", "gentle", `"lossless"`},
		{"", "defaults.keep", "(", "missing closing"},
		{"", "command.git", "{head = 1}", "a table"},
		{"", "memory.disabled_projects", "secret", "absolute"},
		{"memory.disabled_projects = ['/a']", "memory.disabled_projects", "/b", "square brackets"},
		{"[defaults]\nhaed = 1", "memory.enabled", "false", "config.toml:2: unknown key"},
	} {
		_, _, err := DefaultPaths(t.TempDir()).Set(c.file, c.key, c.value)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func FuzzSet(f *testing.F) {
	for _, edit := range edits {
		f.Add(version(edit.file, "‹", "›", "«", "»"), edit.key, edit.value)
	}
	paths := DefaultPaths(f.TempDir())
	f.Fuzz(func(t *testing.T, text, key, value string) {
		if conf, err := paths.parse(text); err == nil && !mayConcernMemory(text) && !conf.Memory.On("") {
			t.Fatal("the quick look missed an opt-out")
		}
		edited, changed, err := paths.Set(text, key, value)
		if err != nil {
			return
		}
		others := func(text string) (lines []string) {
			for _, setting := range List(text) {
				if setting.Key != changed.Key {
					lines = append(lines, setting.Key+"="+setting.Value)
				}
			}
			return lines
		}
		if _, err := paths.parse(text); err == nil && !slices.Equal(others(text), others(edited)) {
			t.Fatalf("other keys changed in %q", edited)
		}
	})
}
