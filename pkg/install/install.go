package install

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install/edit"
)

// Request is what to install where.
type Request struct {
	Target Target
	// Copy puts the hooks into the project.
	Copy bool
	// Failures adds the shell prefix, which recovers the end of a long failure. Once added it stays.
	Failures bool
	// Replace removes the hooks of the tools that we stand in for.
	Replace bool
}

// Outcome is what happened to one target.
type Outcome struct {
	Target Target
	// Settings is the edit of the settings file.
	Settings edit.Change
	EntryChanges
	Replaced []Peer
	// PrefixUnset means that an older installation's shell prefix was taken out of the settings.
	PrefixUnset bool
	Plugin      PluginChange
	// Failures means that the plugin runs commands through the shell prefix, and FailuresChanged that this is new.
	Failures, FailuresChanged bool
}

// Changed reports whether any file is different now.
func (o Outcome) Changed() bool {
	return o.Settings.Changed() || o.Plugin == PluginWritten || o.Plugin == PluginRemoved
}

// Check refuses flags that do not go together. Install and Entries expect a request that passes.
func (r Request) Check() error {
	target, onWindows := r.Target, runtime.GOOS == "windows"
	switch {
	case r.Copy && target.place.Copies == "":
		return errors.New("--copy needs --scope local, since the copies belong to this computer")
	case target.Setup.Settings.NeedsShell && onWindows:
		return fmt.Errorf("the entry for %s needs a POSIX shell: on Windows use `hookctl rules`", target.Setup.Title)
	case !r.Failures:
		return nil
	case target.Setup.Prefix == nil:
		return fmt.Errorf("%s needs no --failures: its failed commands are filtered already", target.Setup.Title)
	case onWindows:
		return errors.New("--failures is not available on Windows, where a shell prefix breaks MCP servers")
	case target.Scope == setup.Project || target.place.Plugin == "":
		return errors.New("--failures needs --scope user, or --scope local in a project")
	}
	return nil
}

// Install makes the target's installation whole and current. It returns an outcome for each target that it has dealt
// with, also beside an error.
func (in Installer) Install(r Request) ([]Outcome, error) {
	found := in.Inspect(r.Target)
	binDir, err := in.prepare(r, found)
	if err != nil {
		return nil, err
	}
	outcome, err := in.edit(r.Target, func(doc *edit.Document) (Outcome, error) { return in.apply(doc, r, binDir) })
	if err != nil {
		return nil, err
	}
	outcome.Plugin, err = in.changePlugin(r.Target, func(old Plugin) *Receipt {
		receipt := Receipt{Scope: r.Target.Scope, Programs: binDir}
		if old.Scope == setup.Local && r.Target.Scope == setup.Project {
			receipt.Scope = old.Scope // The two scopes share the folder, and it stays with the private one.
		}
		receipt.Failures = r.Failures || old.Failures || found.NamesOurPrefix()
		outcome.Failures, outcome.FailuresChanged = receipt.Failures, receipt.Failures != old.Failures
		return &receipt
	})
	if err != nil || !r.Replace {
		return []Outcome{outcome}, err
	}
	others, err := in.replacePeersElsewhere(r.Target)
	return append([]Outcome{outcome}, others...), err
}

// Updates are the requests that bring the user's other installations up to date as they are: those of other agents,
// and that of this checkout. A committed file changes only when it is asked for by name.
func (in Installer) Updates(except Target) (requests []Request) {
	for _, found := range in.InspectAll() {
		if found.Installed() && found.Target != except && found.Scope != setup.Project {
			isCopy := func(e Entry) bool { return filepath.Dir(e.Argv[0]) == found.place.Copies }
			requests = append(requests, Request{Target: found.Target, Copy: slices.ContainsFunc(found.Ours, isCopy)})
		}
	}
	return requests
}

// replacePeersElsewhere covers the agent's other scopes: claude-smart-compact installs itself in the project's
// settings, whatever our scope is.
func (in Installer) replacePeersElsewhere(target Target) (outcomes []Outcome, err error) {
	for _, found := range in.InspectAll() {
		otherScope := found.Agent == target.Agent && found.Target != target
		if !otherScope || !slices.ContainsFunc(found.Peers, func(p Peer) bool { return p.Replaceable }) {
			continue
		}
		outcome, err := in.edit(found.Target, func(doc *edit.Document) (Outcome, error) {
			return in.removePeers(doc, found.Target)
		})
		if err != nil {
			return outcomes, err
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func (in Installer) edit(target Target, apply func(*edit.Document) (Outcome, error)) (outcome Outcome, err error) {
	if !target.HasSettings() {
		return Outcome{Target: target}, nil
	}
	change, err := in.Editor.Edit(target.Path, func(old edit.Content) (edit.Content, error) {
		doc, err := target.parse(old)
		if err == nil {
			outcome, err = apply(doc)
		}
		if err != nil {
			return old, err
		}
		return edit.FileWith(doc.String()), nil
	})
	outcome.Target, outcome.Settings = target, change
	return outcome, err
}

// prepare checks the request, and puts in place the programs that the settings and the plugin will name. It returns
// the folder of the hooks.
func (in Installer) prepare(r Request, found Inspection) (string, error) {
	binDir, err := BinDir()
	switch {
	case err != nil:
		return "", err
	case found.Err != nil:
		return "", fmt.Errorf("%w\n  That file was not changed. Mend it, and try again", found.Err)
	case found.Conflict != nil:
		return "", found.Conflict
	case found.Plugin.Foreign && !r.Target.HasSettings():
		return "", fmt.Errorf("someone else's file named after hookctl is in %s: move it, and try again", found.Path)
	}
	if r.Failures {
		if err := in.checkFailuresPossible(r.Target); err != nil {
			return "", err
		}
	}
	if r.Copy {
		if err := in.copyBinaries(binDir, r.Target.place.Copies); err != nil {
			return "", err
		}
		binDir = r.Target.place.Copies
	}
	wantsPrefix := r.Failures || found.Plugin.Failures || found.NamesOurPrefix()
	return binDir, in.writePrefixScript(r.Target, binDir, wantsPrefix)
}

// Entries is the text of settings that hold our entries and nothing else.
func (in Installer) Entries(r Request) (string, error) {
	if !r.Target.HasSettings() {
		return "", fmt.Errorf("%s has no entries to print: it loads a plugin", r.Target.Setup.Title)
	}
	binDir, err := BinDir()
	if err != nil {
		return "", err
	}
	doc := edit.Blank()
	_, err = in.register(doc, r.Target, binDir)
	return doc.String(), err
}

func (in Installer) apply(doc *edit.Document, r Request, binDir string) (outcome Outcome, err error) {
	if r.Replace {
		if outcome, err = in.removePeers(doc, r.Target); err != nil {
			return outcome, err
		}
	}
	original, _, _ := in.original(r.Target)
	if outcome.PrefixUnset, err = r.Target.unsetPrefix(doc, original); err != nil {
		return outcome, err
	}
	outcome.EntryChanges, err = in.register(doc, r.Target, binDir)
	return outcome, err
}

func (in Installer) removePeers(doc *edit.Document, target Target) (outcome Outcome, err error) {
	removed, err := target.removeEntries(doc, edit.Blank(), func(entry Entry) bool {
		peer, _ := in.peerOf(entry)
		return peer.Replaceable
	})
	for _, entry := range removed {
		peer, _ := in.peerOf(entry)
		outcome.Replaced = append(outcome.Replaced, peer)
	}
	return outcome, err
}
