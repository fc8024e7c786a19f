package window

import (
	"os"
	"path/filepath"
	"testing"

	"hookctl/pkg/config"
)

func TestIn(t *testing.T) {
	chars := func(value string) string { return `{"bashOutputMaxChars": ` + value + `}` }
	for name, test := range map[string]struct {
		user, project, local string
		variable             int
		success, failure     int
	}{
		"by default":                  {success: 30_000, failure: 10_000},
		"a low variable":              {variable: 5000, success: 5000, failure: 5000},
		"a high variable":             {variable: 100_000, success: 30_000, failure: 10_000},
		"the setting over it":         {user: chars("50000"), variable: 5000, success: 50_000, failure: 10_000},
		"a setting too low":           {user: chars("1"), success: 4000, failure: 4000},
		"a setting too high":          {user: chars("999999"), success: 128_000, failure: 10_000},
		"the project over the user":   {user: chars("5000"), project: chars("6000"), success: 6000, failure: 6000},
		"the checkout over both":      {project: chars("6000"), local: chars("7000"), success: 7000, failure: 7000},
		"a file saved on Windows":     {user: "\ufeff" + chars("5000.0") + "\r\n", success: 5000, failure: 5000},
		"files that the client drops": {user: chars("5000,"), project: chars(`"x"`), success: 30_000, failure: 10_000},
	} {
		user, project := t.TempDir(), t.TempDir()
		for path, text := range map[string]string{
			filepath.Join(user, "settings.json"):                     test.user,
			filepath.Join(project, ".claude", "settings.json"):       test.project,
			filepath.Join(project, ".claude", "settings.local.json"): test.local,
		} {
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		client := config.Claude{Dir: user, OutputLength: test.variable}
		success, failure := In(client, project, 0), In(client, project, 1)
		got := [...]int{success.Limit, success.Preview, failure.Limit, failure.Preview}
		if want := [...]int{test.success, 2000, test.failure, test.failure}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
