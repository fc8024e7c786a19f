package doctor

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hookctl/internal/private"
	"hookctl/pkg/install"
	"hookctl/pkg/install/rulefile"
)

// checkNamedCommands tries the `hookctl` that the brief and rule files tell the model to run. It takes our own PATH
// for that of the model's shell.
func (e *examination) checkNamedCommands() {
	active := e.active()
	i := slices.IndexFunc(active, func(r Registration) bool { return r.Program == "sessionstart" })
	rules := rulefile.InstalledIn(e.in.Project)
	if i < 0 && len(rules) == 0 {
		return
	}
	binDir, _ := install.BinDir()
	fix := "Put " + binDir + " on the PATH of the shell that you start the agent from."
	if onPath, err := exec.LookPath("hookctl"); err == nil {
		if answer := versionOf(onPath); strings.TrimPrefix(answer, "hookctl ") != e.Version {
			problem := fmt.Sprintf("The model's `hookctl` is %s, which answers %.60q and is not this one, so the "+
				"commands that we name to it may fail.", onPath, answer)
			e.find(Warning, "command", problem, "Remove that program, or put "+binDir+" before it on PATH.")
		}
		return
	}
	for _, rule := range rules {
		e.find(Warning, "command", rule.Path+" names `hookctl run`, but hookctl is not on PATH.", fix)
	}
	switch {
	case i < 0:
	case private.Exists(install.Executable(filepath.Dir(active[i].Binary), "hookctl")):
		e.find(Warning, "command", "hookctl is not on PATH, so the model is told its full path. "+
			"An allow rule such as Bash(hookctl remember *) does not cover that.", fix)
	default:
		e.find(Warning, "command", "hookctl is neither on PATH nor beside the hooks, so the model cannot run "+
			"`hookctl remember`.", fix)
	}
}
