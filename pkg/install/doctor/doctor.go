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
	e.checkPlugins()
	e.checkPrefix()
	e.checkNamedCommands()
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
			e.find(Broken, "settings", "Output is lost: "+found.Conflict.Error()+".",
				"Allow it again, or run `"+found.Command("uninstall")+"`.")
		}
		if found.Err != nil {
			level := Broken
			if !found.IsDefaultAgent() && e.installed(agent.Default().Name()) {
				level = Warning // perhaps an agent that we were never installed in
			}
			problem := "The settings cannot be parsed, so the agent ignores the whole file: " + found.Err.Error()
			e.find(level, "settings", problem, "Mend that line, or put back a backup with `hookctl restore`.")
		}
	}
	if e.Config.Error != "" {
		e.find(Broken, "config", "The config is bad, so "+e.Config.Effect+": "+e.Config.Error,
			"Mend or remove that line.")
	}
}

func (e *examination) checkSwitches() {
	if len(e.Registrations) == 0 {
		e.find(Broken, "registration", "The hooks are not installed.", "Run `hookctl install --enable`.")
	}
	if !e.Enabled {
		e.find(Broken, "toggle", "The toggle is off, so the hooks do nothing.", "Run `hookctl enable`.")
	}
	for _, found := range e.switchedOff(func(f install.Inspection) install.SwitchState { return f.HooksSwitch }) {
		problem := fmt.Sprintf("%s in %s switches every hook off.", found.HooksSwitch.Key, found.Path)
		e.find(Broken, "disableAllHooks", problem, "Remove that key.")
	}
	for _, found := range e.switchedOff(func(f install.Inspection) install.SwitchState { return f.PluginSwitch }) {
		plugin := found.Setup.Plugin
		e.find(Warning, "plugin", fmt.Sprintf("%s in %s switches the %s off, so %s.",
			found.PluginSwitch.Key, found.Path, plugin.Kind, plugin.Benefit), "Remove that key.")
	}
	conf, err := e.in.Paths.LoadFor(e.in.Project)
	if err != nil {
		return
	}
	for _, setting := range config.List(conf.Project.Text) {
		if conf.Project.Ignores(setting) {
			e.find(Warning, "config", fmt.Sprintf("%q in %s is ignored: a project can only make the filter keep more.",
				setting.Key, conf.Project.Path), "Set it in "+e.Config.Path+" instead.")
		}
	}
	for _, feature := range []struct {
		name, table string
		config.Switch
	}{
		{"the filter", "[filter]", conf.Filter},
		{"the memory", "[memory]", conf.Memory.Switch},
		{"compaction", "[compact]", conf.Compact.Switch},
	} {
		if !feature.On(e.in.Project) {
			e.find(Warning, "config", "The config switches "+feature.name+" off here.",
				"To switch it on, edit "+feature.table+" in "+e.Config.Path+".")
		}
	}
}

// switchedOff finds the files that turn a switch off. For each agent, the narrowest file that sets it decides.
func (e *examination) switchedOff(state func(install.Inspection) install.SwitchState) (files []install.Inspection) {
	decided := map[string]bool{}
	for _, found := range slices.Backward(e.files) {
		if state(found).Key == "" || decided[found.Agent] {
			continue
		}
		if decided[found.Agent] = true; state(found).Off && e.installed(found.Agent) {
			files = append(files, found)
		}
	}
	return files
}

func (e *examination) checkClients() {
	for _, target := range e.in.Targets {
		client := target.Setup.Client
		if target.Scope != setup.User || client.Command == "" || !e.installed(target.Agent) {
			continue
		}
		// With none on PATH there is no version: a desktop app or an editor extension brings its own client.
		number, _, _ := strings.Cut(versionOf(client.Command), " ")
		isBefore := func(oldest string) bool {
			return semver.IsValid("v"+number) && semver.Compare("v"+number, "v"+oldest) < 0
		}
		switch plugin := target.Setup.Plugin; {
		case isBefore(client.Oldest):
			problem := fmt.Sprintf("%s %s is too old: the hooks need %s.", target.Setup.Title, number, client.Oldest)
			e.find(Broken, "client", problem, "Run `"+client.Update+"`.")
		case isBefore(plugin.OldestClient):
			problem := fmt.Sprintf("%s %s cannot load the %s, so %s. That needs %s.",
				target.Setup.Title, number, plugin.Kind, plugin.Benefit, plugin.OldestClient)
			e.find(Warning, "client", problem, "Run `"+client.Update+"`.")
		}
	}
}

func (e *examination) checkState() {
	if err := tryWriting(e.in.Paths.State); err != nil {
		problem := "The state folder is not writable, so statistics and hook errors are lost: " + err.Error()
		e.find(Broken, "state", problem, "Make "+e.in.Paths.State+" a folder that you can write to.")
	}
	if count := len(e.HookErrors); count > 0 {
		last := e.HookErrors[count-1]
		e.find(Warning, "errors", fmt.Sprintf("Recent hook errors: %d. The last, from %s at %s: %s", count, last.Hook,
			last.Time.Local().Format(time.DateTime), last.Message),
			"Read "+e.ErrorLog+", and delete it once the cause is gone.")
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
		problem := fmt.Sprintf("%s (%s in %s) %s.", peer.Tool, peer.Entry.Label(), peer.Path, peer.Effect)
		e.find(Warning, "peer", problem, fix)
	}
}
