package doctor

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"hookctl/internal/private"
	"hookctl/pkg/agent"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/install"
)

// Level is how bad a finding is.
type Level string

// The levels. Only Broken makes doctor fail.
const (
	Broken  Level = "broken"
	Warning Level = "warning"
)

// Finding is one problem and its cure.
type Finding struct {
	Level   Level  `json:"level"`
	Check   string `json:"check"`
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

// Report is the result of an examination.
type Report struct {
	OK       bool      `json:"ok"`
	Runs     []Run     `json:"runs"`
	Findings []Finding `json:"findings"`
}

type examination struct {
	Report
	Status
	in install.Installer
}

// Examine runs every registered hook on a sample, and checks all around them.
func Examine(in install.Installer) Report {
	e := examination{Report{OK: true, Runs: []Run{}, Findings: []Finding{}}, ReadStatus(in), in}
	e.checkFiles()
	e.checkSwitches()
	e.checkCompleteness()
	e.checkRegistrations()
	e.checkPrefix()
	e.checkClients()
	e.checkState()
	e.checkPeers()
	return e.Report
}

func (e *examination) find(level Level, check, problem, fix string) {
	if finding := (Finding{level, check, problem, fix}); !slices.Contains(e.Findings, finding) {
		e.Findings = append(e.Findings, finding)
	}
	e.OK = e.OK && level != Broken
}

// reinstall is the fix that repairs the entries of a settings file.
func reinstall(target install.Target) string { return "Run `" + target.Command("install") + "`." }

func (e *examination) checkFiles() {
	for _, found := range e.files {
		if found.Conflict != nil && found.Installed() {
			e.find(Broken, "settings", "Output is lost: "+found.Conflict.Error()+".", "Allow it again, or run `"+found.Target.Command("uninstall")+"`.")
		}
		if found.Err != nil {
			level := Broken
			if !found.IsDefaultAgent() && e.installed(agent.Default().Name()) {
				level = Warning // perhaps an agent that we were never installed in
			}
			e.find(level, "settings", "The settings cannot be parsed, so the agent ignores the whole file: "+found.Err.Error(),
				"Mend that line, or put back a backup with `hookctl restore`.")
		}
	}
	if e.Config.Error != "" {
		e.find(Broken, "config", "The config is bad, so "+e.Config.Effect+": "+e.Config.Error, "Mend or remove that line.")
	}
}

func (e *examination) checkSwitches() {
	if len(e.Registrations) == 0 {
		e.find(Broken, "registration", "The hooks are not installed.", "Run `hookctl install --enable`.")
	}
	if !e.Enabled {
		e.find(Broken, "toggle", "The toggle is off, so the hooks do nothing.", "Run `hookctl enable`.")
	}
	// The narrowest file that speaks of it decides.
	decided := map[string]bool{}
	for _, found := range slices.Backward(e.files) {
		if found.HooksOff != "" && !decided[found.Agent] && e.installed(found.Agent) {
			e.find(Broken, "disableAllHooks", fmt.Sprintf("%s in %s switches every hook off.", found.HooksOff, found.Path), "Remove that key.")
		}
		decided[found.Agent] = decided[found.Agent] || found.HooksOn || found.HooksOff != ""
	}
	if conf, err := e.in.Paths.Load(); err == nil {
		for i, feature := range []config.Switch{conf.Filter, conf.Memory.Switch} {
			if name := []string{"filter", "memory"}[i]; !feature.On(e.in.Project) {
				e.find(Warning, "config", "The config switches the "+name+" off here.", "To switch it on, edit ["+name+"] in "+e.Config.Path+".")
			}
		}
	}
}

func (e *examination) checkCompleteness() {
	for _, r := range e.Registrations {
		for _, spec := range r.Setup.Hooks {
			serving := slices.DeleteFunc(slices.Clone(e.Registrations), func(other Registration) bool {
				return other.Agent != r.Agent || !other.Serves(spec)
			})
			if len(serving) == 0 {
				e.find(Broken, "registration", fmt.Sprintf("%s is not registered on %s.", spec.Program, spec.Label()), reinstall(r.Target))
			}
			e.checkDuplicates(serving)
		}
	}
}

// checkDuplicates passes over equal entries, which the client runs once.
func (e *examination) checkDuplicates(serving []Registration) {
	for _, other := range serving {
		switch first := serving[0]; {
		case slices.Equal(first.Argv, other.Argv) && first.Shell == other.Shell:
		case first.Target == other.Target:
			e.find(Broken, "duplicate", fmt.Sprintf("%s has duplicate entries for %s, so it runs twice.", first.Path, first.Program), reinstall(first.Target))
		default:
			e.find(Broken, "duplicate", fmt.Sprintf("Duplicate entries in %s and %s make the hooks run twice.", first.Path, other.Path),
				fmt.Sprintf("Run `hookctl uninstall --agent %s --scope %s`, or the same for %s scope.", other.Agent, other.Scope, first.Scope))
		}
	}
}

func (e *examination) checkRegistrations() {
	paths := e.in.Paths
	for _, r := range e.Registrations {
		if r.Problem != "" {
			fix := reinstall(r.Target)
			if private.Exists(r.Binary) || r.Binary == r.Program {
				fix = "Install the five programs again, then run `" + r.Target.Command("install") + "`."
			}
			e.find(Broken, "binary", r.Binary+" "+r.Problem+".", fix)
			continue
		}
		if r.Version != e.Version {
			e.find(Broken, "version", fmt.Sprintf("Version mismatch: %s is %s, and hookctl is %s.", r.Binary, r.Version, e.Version),
				"Install all five programs from one release, then run `"+r.Target.Command("install")+"`.")
		}
		options, _ := r.Options(hook.Options{Paths: config.DefaultPaths(paths.Home)})
		sameFolders := options.Paths.Config == paths.Config && options.Paths.State == paths.State
		if !sameFolders && r.Scope != setup.Project {
			e.find(Broken, "folders", fmt.Sprintf("The hooks in %s use %s and %s, but hookctl uses %s and %s.",
				r.Path, options.Paths.Config, options.Paths.State, paths.Config, paths.State), reinstall(r.Target))
		}
		run := probe(r)
		if e.Runs = append(e.Runs, run); !run.OK {
			e.find(Broken, "run", fmt.Sprintf("%s failed on a sample event: %s", r.Binary, run.Result), reinstall(r.Target))
		}
	}
}

func (e *examination) checkPrefix() {
	for _, found := range e.files {
		if !found.HasOurPrefix() {
			continue
		}
		err := found.CheckPrefix()
		if script := found.Setup.Prefix.Path; err == nil && outputOf(script, "echo alive") != "alive\n" {
			err = fmt.Errorf("the shell prefix %s does not run its command", script)
		}
		if err != nil {
			e.find(Broken, "prefix", err.Error()+".", "Run `"+found.Target.Command("install")+" --failures`.")
		}
	}
}

func (e *examination) checkClients() {
	for _, target := range e.in.Targets {
		client := target.Setup.Client
		if target.Scope != setup.User || client.Command == "" || !e.installed(target.Agent) {
			continue
		}
		// With none on PATH there is no version: a desktop app or an editor extension brings its own client.
		number, _, _ := strings.Cut(versionOf(client.Command), " ")
		if semver.IsValid("v"+number) && semver.Compare("v"+number, "v"+client.Oldest) < 0 {
			problem := fmt.Sprintf("%s %s is too old: the hooks need %s.", target.Setup.Title, number, client.Oldest)
			e.find(Broken, "client", problem, "Run `"+client.Update+"`.")
		}
	}
}

func (e *examination) checkState() {
	if err := tryWriting(e.in.Paths.State); err != nil {
		e.find(Broken, "state", "The state folder is not writable, so statistics and hook errors are lost: "+err.Error(),
			"Make "+e.in.Paths.State+" a folder that you can write to.")
	}
	if count := len(e.HookErrors); count > 0 {
		last := e.HookErrors[count-1]
		e.find(Warning, "errors", fmt.Sprintf("Recent hook errors: %d. The last, from %s at %s: %s", count, last.Hook,
			last.Time.Local().Format(time.DateTime), last.Message), "Read "+e.ErrorLog+", and delete it once the cause is gone.")
	}
}

func tryWriting(dir string) error {
	if err := private.Dir(dir); err != nil {
		return err
	}
	if info, err := os.Stat(dir); err == nil && info.Mode()&0o200 == 0 {
		return fmt.Errorf("%s has mode %04o", dir, info.Mode().Perm())
	}
	file, err := os.CreateTemp(dir, "doctor-")
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n")
	return cmp.Or(err, file.Close(), os.Remove(file.Name()))
}

func (e *examination) checkPeers() {
	for _, peer := range e.Peers {
		fix := "Remove its entry from that file, unless you want both."
		if peer.Replaceable {
			userScope := install.Target{Agent: peer.Agent, Scope: setup.User}
			fix = "Run `" + userScope.Command("install") + " --replace`."
		}
		e.find(Warning, "peer", fmt.Sprintf("%s (%s in %s) %s.", peer.Tool, peer.Entry.Label(), peer.Path, peer.Effect), fix)
	}
}
