package config

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

// userWith makes a home with this config and the project ~/work/secret/api.
func userWith(t *testing.T, text string) (paths Paths, project string) {
	t.Helper()
	paths = DefaultPaths(t.TempDir())
	project = filepath.Join(paths.Home, "work", "secret", "api")
	must(t, os.MkdirAll(project, 0o700))
	write(t, paths.File(), strings.ReplaceAll(text, "/HOME", paths.Home))
	return paths, project
}

// isOn also checks that the quick answer for the memory agrees with the full one.
func isOn(t *testing.T, paths Paths, feature, project string) (bool, error) {
	t.Helper()
	conf, err := paths.Load()
	if paths.MemoryOn(project) != conf.Memory.On(project) {
		t.Error("MemoryOn differs from Load")
	}
	switches := map[string]Switch{"filter": conf.Filter, "memory": conf.Memory.Switch, "compact": conf.Compact.Switch}
	return switches[feature].On(project), err
}

func asUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

var features = []string{"filter", "memory", "compact"}

func TestAListedProjectIsOffOrTheReasonIsGiven(t *testing.T) {
	for listed, reason := range map[string]string{
		"/HOME/work/secret": "", "~/work/secret/": "", "~": "", "/": "", "$HOME/work": "",
		"${HOME}/work/secret/api": "",
		"%USERPROFILE%/work":      "", "~/work" + " ": "", "~/work/*": "", "~/w?rk/[r-t]ecret": "", "~/**/api": "",
		"~/work/secret/api/**": "", "/**/secret": "", "~/work/sec**": "", "~/other/../work": "",
		"work/secret": "absolute", ".": "absolute", "": "absolute", "~bob/work": "absolute", "$WORK/secret": "absolute",
		"/home/$USER/work": "variable", "~/{work,play}": "braces", "~/work/[s": "not closed",
		"~/work/secret/api/*": "", "~/play, ~/work": "several", "~/play:/work": "several",
	} {
		if runtime.GOOS == "windows" && strings.HasPrefix(listed, "/") && !strings.HasPrefix(listed, "/HOME") {
			continue // With no drive, it is not an absolute path there.
		}
		for _, feature := range features {
			paths, project := userWith(t, "["+feature+"]\ndisabled_projects = ['~/x', '"+listed+"']")
			on, err := isOn(t, paths, feature, project)
			if on || (err == nil) != (reason == "") {
				t.Errorf("%s, %q: on: %t, %v", feature, listed, on, err)
			}
			if err != nil && !regexp.MustCompile("toml:2: .*"+reason).MatchString(err.Error()) {
				t.Errorf("%q: %v", listed, err)
			}
		}
	}
}

func TestOtherProjectsStayOn(t *testing.T) {
	for _, listed := range []string{"~/work/sec", "~/work/secret/api/v2", "~/work/x*", "~/**/web", "~/*/api"} {
		paths, project := userWith(t, "memory.disabled_projects = ['"+listed+"']")
		if on, err := isOn(t, paths, "memory", project); !on || err != nil {
			t.Errorf("%q: on: %t, %v", listed, on, err)
		}
	}
}

func TestAListedProjectIsOffUnderEveryName(t *testing.T) {
	paths, project := userWith(t, "memory.disabled_projects = ['~/work/secret', '~/links/*', '~/gone', '~/[old]']")
	at := func(name string) string { return filepath.Join(paths.Home, name) }
	write(t, at("data/client/file"), "")
	write(t, at("links/file"), "")
	must(t, os.Symlink(project, at("shortcut")))
	must(t, os.Symlink(at("data/client"), at("links/client")))
	write(t, at("worktree/.git"), "gitdir: "+project+"/.git/worktrees/w")
	write(t, project+"/.git/worktrees/w/commondir", "../..")
	for _, dir := range []string{at("shortcut"), at("data/client"), at("worktree"), at("gone/a"), at("[old]"), ""} {
		if paths.MemoryOn(dir) {
			t.Errorf("on in %q", dir)
		}
	}
	t.Chdir(project)
	if !paths.MemoryOn(at("data")) || !paths.MemoryOn(at("deleted")) {
		t.Error("off in a folder that is not listed")
	}
}

func TestAnOptOutFailsClosedHoweverItIsSpelt(t *testing.T) {
	for _, feature := range features {
		off := "[" + feature + "]\nenabled = false\n"
		for _, text := range []string{
			"[" + strings.ToUpper(feature) + "]\nEnabled = false", "[" + feature[1:] + "]\nenabled = false",
			"[" + feature + "]\nenable = false", "[" + feature + "]\nenabled = 'no'", "[" + feature + "]\nenabled = 0",
			"[" + feature + "\nenabled = false", feature + " = false", "enabled = false", "[history]\nkeep = 0",
			"[defaults]\n" + feature + " = false", "[defaults]\ndisabled_projects = ['~']",
			asUTF16("\ufeff" + off), asUTF16("# mine\n" + off), "# mine\r" + strings.ReplaceAll(off, "\n", "\r"),
			off + "[" + strings.ToUpper(feature) + "]\nenabled = true", off + "#" + strings.Repeat("x", maxFileSize),
		} {
			paths, project := userWith(t, text)
			if on, _ := isOn(t, paths, feature, project); on {
				t.Errorf("%s is on under %.80q", feature, text)
			}
		}
		paths, project := userWith(t, "")
		must(t, os.Remove(paths.File()))
		must(t, os.Symlink("/unmounted/config.toml", paths.File()))
		if on, err := isOn(t, paths, feature, project); on || err == nil {
			t.Errorf("%s behind a dead link: on: %t, %v", feature, on, err)
		}
	}
}

func TestTheMemoryOutlivesAMistakeThatIsClearlyAboutTheFilter(t *testing.T) {
	paths, project := userWith(t, "# memory\n[memory]\n[command.make]\nhaed = 1")
	if on, err := isOn(t, paths, "memory", project); !on || err == nil {
		t.Errorf("on: %t, %v", on, err)
	}
}

func TestDefaultsAndTheirKeys(t *testing.T) {
	var none Config
	set, err := Parse("", `compact = {keep_tokens = 9, after_idle = "0"}
memory = {location = "project", point_to_last = false}
mcp = {a.enabled = false, b.mode = "careful"}`)
	must(t, err)
	modeOfB, _ := set.ForServer("b")
	_, filtersA := set.ForServer("a")
	modeOfC, filtersC := set.ForServer("c")
	_, filtersWhenAllOff := Config{Defaults: Overrides{Enabled: new(false)}}.ForServer("c")
	set.Project.Defaults.Mode = Lossless
	limitedModeOfB, _ := set.ForServer("b")
	for name, holds := range map[string]bool{
		"keep_tokens":   none.Compact.Budget() == 40_000 && set.Compact.Budget() == 9,
		"after_idle":    none.Compact.IdleTime() == time.Hour && set.Compact.IdleTime() == 0,
		"location":      !none.Memory.InProject() && set.Memory.InProject(),
		"point_to_last": none.Memory.PointsToLast() && !set.Memory.PointsToLast(),
		"mcp mode":      modeOfB == Careful && modeOfC == Lossless && limitedModeOfB == Lossless,
		"mcp enabled":   !filtersA && filtersC && !filtersWhenAllOff,
	} {
		if !holds {
			t.Errorf("%s is wrong", name)
		}
	}
}

func TestABadValueIsNamedInTheUsersTerms(t *testing.T) {
	for text, want := range map[string]string{
		"defaults.mode = 'gentle'": `"lossless"`, "defaults.mode = 3": `"lossless"`,
		"defaults.mode = []":       "text in quotes",
		"memory.location = 'repo'": `"project"`, "compact.after_idle = 60": `"45m"`,
		"compact.after_idle = '-1h'": `"45m"`,
		"compact.keep_tokens = -1":   "whole number", "'-'.Path = 'x'": "unknown key",
		"project.path = 'x'":     "unknown key",
		"defaults.head =\u00a05": "U+00A0", "defaults.head\u00a0= 5": "U+00A0", "defaults.mode = “careful”": "curly",
	} {
		if _, err := Parse("f", "\n"+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// The file has every key of the first release, laid out as its `hookctl config init` did.
func TestAConfigOfTheFirstReleaseOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/first-release.toml")
	must(t, err)
	paths, project := userWith(t, string(text))
	conf, err := paths.Load()
	must(t, err)
	proxy, err := paths.LoadProxy()
	must(t, err)
	for name, holds := range map[string]bool{
		"switches": conf.Filter.On(project) && !conf.Memory.On(project) && conf.Compact.On(project),
		"days":     *conf.Memory.KeepDays == 30,
		"counts":   *conf.Defaults.Threshold == 100 && *conf.Defaults.TailError == 120,
		"patterns": conf.Command["make"].Drop[0].String() == `^make\[\d+\]: (Entering|Leaving)`,
		"routes":   proxy.Route.Subagent["Explore"].Backend == "local",
	} {
		if !holds {
			t.Errorf("the %s are wrong", name)
		}
	}
}
