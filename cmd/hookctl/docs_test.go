package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
)

func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob("../../docs/*.md")
	rig.Must(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		rig.Must(t, err)
		pages[filepath.ToSlash(path)] = string(text)
	}
	return pages
}

func blocks(page, language string) (texts []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		texts = append(texts, match[1])
	}
	return texts
}

func eachVerb(verbs []*cli.Command, parent string, visit func(name string, verb *cli.Command)) {
	for _, verb := range verbs {
		visit(parent+" "+verb.Name, verb)
		eachVerb(verb.Subcommands, parent+" "+verb.Name, visit)
	}
}

// checkCommands gives each hookctl line of a script to the real parser, with the actions taken out.
func checkCommands(t *testing.T, source, script string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), source)
	rig.Must(t, err)
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "hookctl" {
			return true
		}
		args, err := expand.Fields(nil, call.Args...)
		rig.Must(t, err)
		app := newApp(verbsWithoutActions())
		app.Writer = new(strings.Builder)
		if err := app.Run(flagsFirst(app.Commands, args)); err != nil {
			t.Errorf("%s: %q: %v", source, args, err)
		}
		return true
	})
}

func verbsWithoutActions() []*cli.Command {
	all := verbs()
	eachVerb(all, "", func(_ string, verb *cli.Command) {
		if verb.Action != nil {
			verb.Action = func(*cli.Context) error { return nil }
		}
	})
	return all
}

func TestEveryVerbHasAnExampleAndIsInTheManual(t *testing.T) {
	reference := manual(t)["../../docs/commands.md"]
	eachVerb(verbs(), "hookctl", func(name string, verb *cli.Command) {
		examples := regexp.MustCompile(`(?s)Examples?:\n(.*)`).FindStringSubmatch(verb.Description)
		if examples == nil {
			t.Fatalf("%s has no example", name)
		}
		checkCommands(t, name, examples[1])
		row := regexp.MustCompile("(?m)^\\| `" + strings.TrimPrefix(name, "hookctl ") + "[ `].*").FindString(reference)
		if row == "" && verb.Action != nil {
			t.Errorf("commands.md has no row for %s", name)
		}
		for _, flag := range verb.Flags {
			rig.Contains(t, row, "--"+flag.Names()[0])
		}
	})
}

func TestTheManualsExamplesAndLinksHold(t *testing.T) {
	for path, page := range manual(t) {
		for _, script := range blocks(page, "sh") {
			checkCommands(t, path, script)
		}
		for _, text := range blocks(page, "toml") {
			if _, err := config.Parse(path, text); err != nil {
				t.Error(err)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[#)]`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestTheManualGivesTheRealDefaults(t *testing.T) {
	uncommented := strings.ReplaceAll(defaultConfig()+commandSample+config.ProxySample, "\n# ", "\n")
	if _, err := config.Parse("config init", uncommented); err != nil {
		t.Error(err)
	}
	page := manual(t)["../../docs/configuration.md"]
	for _, setting := range defaultSettings() {
		_, key, _ := strings.Cut(setting.Key, ".")
		rig.Contains(t, page, "| `"+key+"` | `"+setting.Value+"` |")
	}
}

func TestTheReadmeShowsWhatTheDemoPrints(t *testing.T) {
	var demo strings.Builder
	app := newApp(verbs())
	app.Writer = &demo
	rig.Must(t, app.Run([]string{"hookctl", "demo"}))
	for _, excerpt := range blocks(manual(t)["../../README.md"], "text") {
		pieces := strings.FieldsFunc(excerpt, func(c rune) bool { return c == '⋮' || c == '\n' })
		rig.Contains(t, demo.String(), pieces...)
	}
}
