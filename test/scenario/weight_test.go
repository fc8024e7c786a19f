//go:build unix

package scenario

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/install"
)

func TestHooksImportNothingHeavy(t *testing.T) {
	heavy := regexp.MustCompile(`(?m)^(net|net/http|crypto|text/template|github.com/urfave/cli.*)$`)
	for _, name := range install.Hooks {
		imports, err := exec.Command("go", "list", "-deps", "hookctl/cmd/"+name).Output()
		rig.Must(t, err)
		if found := heavy.FindAllString(string(imports), -1); found != nil {
			t.Errorf("%s imports %q", name, found)
		}
	}
}

// Allocations stand in for time, since they are the same on every machine.
func TestHooksDoLittleAtInit(t *testing.T) {
	const maxBytes, maxAllocations = 64 << 10, 400
	s := rig.New(t)
	s.Env = append(s.Env, "GODEBUG=inittrace=1")
	for _, name := range install.Hooks {
		trace := s.Run("", rig.Bin(name), "--version").Stderr
		bytes, allocations := 0, 0
		for _, match := range regexp.MustCompile(`(\d+) bytes, (\d+) allocs`).FindAllStringSubmatch(trace, -1) {
			size, _ := strconv.Atoi(match[1])
			count, _ := strconv.Atoi(match[2])
			bytes, allocations = bytes+size, allocations+count
		}
		if !strings.Contains(trace, "init os ") || bytes > maxBytes || allocations > maxAllocations {
			t.Errorf("%s allocates %d bytes in %d steps before main:\n%s", name, bytes, allocations, trace)
		}
	}
}

func TestPosttoolDoesWithoutJSONForStructs(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "hookctl/cmd/posttool").Output()
	rig.Must(t, err)
	if found := regexp.MustCompile(`(?m)^github.com/goccy/go-json$`).Find(imports); found != nil {
		t.Errorf("posttool imports %s, which slows every tool call: use hook.Object", found)
	}
}
