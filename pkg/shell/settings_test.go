package shell

import (
	"slices"
	"testing"
)

func TestMatchingKeys(t *testing.T) {
	keys := []string{"git log", "git", "python3", "python", "py", "uv run", "pytest", "kubectl get pods", ""}
	for command, want := range map[string][]string{
		"git log -3":                   {"git", "git log"},
		"git -C repo --no-pager log":   {"git", "git log"},
		"git show log":                 {"git"},
		"cd x && python3.12 job.py":    {"python", "python3"},
		"uv run pytest -q":             {"uv run", "pytest"},
		"kubectl -n web get pods":      {"kubectl get pods"},
		"kubectl get deployments pods": nil,
		"gitk":                         nil,
	} {
		if got := Parse(command).Matching(keys); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestOffSwitch(t *testing.T) {
	for command, want := range map[string]bool{
		"HOOKCTL=off go test ./...":        true,
		"cd x && CI=1 HOOKCTL='off' make":  true,
		"env HOOKCTL=off make":             true,
		"export HOOKCTL=off; make":         true,
		"bash -c 'HOOKCTL=off make' | cat": true,
		"HOOKCTL=on make":                  false,
		"grep -r HOOKCTL=off docs":         false,
	} {
		if got := Parse(command).Off; got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}
