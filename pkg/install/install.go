package install

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install/edit"
)

// Request is what to install where.
type Request struct {
	Target Target
	// Copy puts the binaries into the project.
	Copy bool
	// Failures sets the shell prefix that filters failed commands.
	Failures bool
	// Replace removes the hooks of the tools that we stand in for.
	Replace bool
}

// Outcome is what happened to a settings file.
type Outcome struct {
	edit.Change
	EntryChanges
	Replaced []Peer
	// PrefixChanged means that the shell prefix was set or removed.
	PrefixChanged bool
}

// Check refuses flags that do not go together. Install and Entries expect a request that passes.
func (r Request) Check() error {
	switch {
	case r.Copy && r.Target.place.Copies == "":
		return errors.New("--copy needs --scope local, since the copies belong to this computer")
	case r.Target.Setup.Settings.NeedsShell && runtime.GOOS == "windows":
		return errors.New("the entries for other agents need a POSIX shell: on Windows use `hookctl rules`")
	case !r.Failures:
		return nil
	case runtime.GOOS == "windows":
		return errors.New("--failures is not available on Windows, where a shell prefix breaks MCP servers")
	case r.Target.Setup.Prefix == nil:
		return fmt.Errorf("%s needs no --failures: its failed commands are filtered already", r.Target.Setup.Title)
	case r.Target.Scope == setup.Project:
		return errors.New("--failures needs --scope user or local, since the prefix belongs to this computer")
	}
	return nil
}

// Install adds the entries that are missing and repairs those that are there.
// It returns an outcome for each file that it has dealt with.
func (in Installer) Install(r Request) (outcomes []Outcome, err error) {
	binDir, err := in.prepare(r)
	if err != nil {
		return nil, err
	}
	outcome, err := in.edit(r.Target, func(doc *edit.Document) (Outcome, error) { return in.apply(doc, r, binDir) })
	if err != nil {
		return nil, err
	}
	outcomes = append(outcomes, outcome)
	// claude-smart-compact installs itself in the project's settings, whatever our scope.
	for _, found := range in.InspectAll() {
		replaceable := slices.ContainsFunc(found.Peers, func(p Peer) bool { return p.Replaceable })
		otherScope := found.Agent == r.Target.Agent && found.Target != r.Target
		if r.Replace && replaceable && otherScope {
			remove := func(doc *edit.Document) (Outcome, error) { return in.removePeers(doc, found.Target) }
			if outcome, err = in.edit(found.Target, remove); err != nil {
				return outcomes, err
			}
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func (in Installer) edit(target Target, apply func(*edit.Document) (Outcome, error)) (outcome Outcome, err error) {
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
	outcome.Change = change
	return outcome, err
}

// prepare puts in place the files that the settings will name. It returns the
// folder of the binaries to register.
func (in Installer) prepare(r Request) (string, error) {
	binDir, err := BinDir()
	if err != nil {
		return "", err
	}
	found := in.Inspect(r.Target)
	if found.Err != nil {
		return "", fmt.Errorf("%w\n  Nothing was changed. Mend the file, and try again", found.Err)
	}
	if found.Conflict != nil {
		return "", found.Conflict
	}
	if r.Failures {
		if err := in.checkPrefixFree(r.Target); err != nil {
			return "", err
		}
	}
	if r.Copy {
		if err := in.copyBinaries(binDir, r.Target.place.Copies); err != nil {
			return "", err
		}
		binDir = r.Target.place.Copies
	}
	if r.Failures || found.HasOurPrefix() {
		err = in.writePrefixScript(r.Target, binDir)
	}
	return binDir, err
}

// Entries is the text of settings that hold our entries and nothing else.
func (in Installer) Entries(r Request) (string, error) {
	binDir, err := BinDir()
	if err != nil {
		return "", err
	}
	doc := edit.Blank()
	_, err = in.apply(doc, r, binDir)
	return doc.String(), err
}

func (in Installer) apply(doc *edit.Document, r Request, binDir string) (outcome Outcome, err error) {
	if r.Replace {
		if outcome, err = in.removePeers(doc, r.Target); err != nil {
			return outcome, err
		}
	}
	outcome.EntryChanges, err = in.register(doc, r.Target, binDir)
	if err == nil && (r.Failures || r.Target.isOurPrefix(r.Target.prefixIn(doc))) {
		outcome.PrefixChanged, err = r.Target.setPrefix(doc)
	}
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
