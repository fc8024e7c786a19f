package doctor

import (
	"fmt"
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// checkCompleteness looks for hooks that are missing, out of date or registered twice.
func (e *examination) checkCompleteness() {
	for _, r := range e.active() {
		for _, wanted := range r.Setup.Hooks {
			serving := e.registrationsThat(r.Agent, func(other Registration) bool { return other.ServesPartOf(wanted) })
			e.checkDuplicates(serving)
			if slices.ContainsFunc(serving, func(other Registration) bool { return other.Serves(wanted) }) {
				continue
			}
			onEvent := e.registrationsThat(r.Agent, func(other Registration) bool {
				return other.Event == wanted.Event && slices.ContainsFunc(r.Setup.Hooks, other.ServesPartOf)
			})
			if len(onEvent) == 0 {
				problem := fmt.Sprintf("%s is not registered on %s.", wanted.Program, wanted.Label())
				e.find(Broken, "registration", problem, reinstall(r.Target))
			} else {
				problem := "The entries in " + onEvent[0].Path + " are out of date, so the hooks miss some events."
				e.find(Warning, "registration", problem, reinstall(onEvent[0].Target))
			}
		}
	}
}

func (s Status) registrationsThat(agent string, holds func(Registration) bool) []Registration {
	return slices.DeleteFunc(s.active(), func(r Registration) bool {
		return r.Agent != agent || !holds(r)
	})
}

// checkDuplicates passes over equal entries, which the client runs once.
func (e *examination) checkDuplicates(serving []Registration) {
	for _, other := range serving {
		switch first := serving[0]; {
		case slices.Equal(first.Argv, other.Argv) && first.Shell == other.Shell:
		case first.Target == other.Target:
			problem := fmt.Sprintf("%s has duplicate entries for %s, so it runs twice.", first.Path, first.Program)
			e.find(Broken, "duplicate", problem, reinstall(first.Target))
		case first.Scope == setup.Project || other.Scope == setup.Project:
			e.find(Broken, "duplicate", "The project's committed entries are of an older form, so the hooks run twice.",
				"Run `hookctl install --scope project`, and commit the file.")
		default:
			problem := fmt.Sprintf("Duplicate entries in %s and %s make the hooks run twice.", first.Path, other.Path)
			e.find(Broken, "duplicate", problem, fmt.Sprintf(
				"Run `hookctl uninstall --agent %s --scope %s`, or the same for %s scope.",
				other.Agent, other.Scope, first.Scope))
		}
	}
}

// checkRegistrations checks the program behind each entry, and runs it on a sample.
func (e *examination) checkRegistrations() {
	for _, r := range e.active() {
		install := r.Command("install")
		if r.Problem != "" {
			fix := reinstall(r.Target)
			if private.Exists(r.Binary) || r.Binary == r.Program {
				fix = "Install the five programs again, then run `" + install + "`."
			}
			e.find(Broken, "binary", r.Binary+" "+r.Problem+".", fix)
			continue
		}
		if r.Version != e.Version {
			problem := fmt.Sprintf("Version mismatch: %s is %s, and hookctl is %s.", r.Binary, r.Version, e.Version)
			e.find(Broken, "version", problem, "Install all five programs from one release, then run `"+install+"`.")
		}
		e.checkFolders(r)
		run := probe(r)
		if e.Runs = append(e.Runs, run); !run.OK {
			e.find(Broken, "run", r.Binary+" failed on a sample event: "+run.Result, reinstall(r.Target))
		}
	}
}

// checkFolders compares the config and state folders of an entry with ours. A committed entry names none.
func (e *examination) checkFolders(r Registration) {
	ours := e.in.Paths
	options, _ := r.Options(hook.Options{Paths: config.DefaultPaths(ours.Home)})
	theirs := options.Paths
	if same := theirs.Config == ours.Config && theirs.State == ours.State; !same && r.Scope != setup.Project {
		e.find(Broken, "folders", fmt.Sprintf("The hooks in %s use %s and %s, but hookctl uses %s and %s.",
			r.Path, theirs.Config, theirs.State, ours.Config, ours.State), reinstall(r.Target))
	}
}
