package install

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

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
	Added, Repaired, Removed []Spec
	Replaced                 []Peer
	// PrefixChanged means that the shell prefix was set or removed.
	PrefixChanged bool
}

// Check refuses flags that do not go together. Install and Entries expect a request that passes.
func (r Request) Check() error {
	switch {
	case r.Copy && r.Target.Scope != Local:
		return errors.New("--copy needs --scope local, since the copies belong to this computer")
	case r.Target.Agent != Claude && runtime.GOOS == "windows":
		return errors.New("the entries for other agents need a POSIX shell: on Windows use `hookctl rules`")
	case !r.Failures:
		return nil
	case runtime.GOOS == "windows":
		return errors.New("--failures is not available on Windows, where a script as the shell prefix breaks MCP servers")
	case r.Target.Agent != Claude:
		return errors.New("--failures is for Claude Code alone: in other agents failed commands are filtered already")
	case r.Target.Scope == Project:
		return errors.New("--failures needs --scope user or local: on a computer that lacks the prefix, every command would fail")
	}
	return nil
}

// Install adds the entries that are missing and repairs those that are there.
// It returns an outcome for each file that it has dealt with.
func (s Site) Install(r Request) (outcomes []Outcome, err error) {
	binDir, err := s.prepare(r)
	if err != nil {
		return nil, err
	}
	outcome, err := s.edit(r.Target, func(doc *edit.Document) (Outcome, error) { return s.register(doc, r, binDir) })
	if err != nil {
		return nil, err
	}
	outcomes = append(outcomes, outcome)
	// claude-smart-compact installs itself in the project's settings, whatever our scope.
	for _, found := range s.Survey() {
		replaceable := slices.ContainsFunc(found.Peers, func(p Peer) bool { return p.Replaceable })
		if r.Replace && replaceable && found.Agent == r.Target.Agent && found.Target != r.Target {
			if outcome, err = s.edit(found.Target, s.removePeers); err != nil {
				return outcomes, err
			}
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func (s Site) edit(target Target, apply func(*edit.Document) (Outcome, error)) (outcome Outcome, err error) {
	change, err := s.Editor.Edit(target.Path, func(old edit.Content) (edit.Content, error) {
		doc, err := target.parse(old)
		if err == nil {
			outcome, err = apply(doc)
		}
		if err != nil {
			return old, err
		}
		return edit.Holding(doc.String()), nil
	})
	outcome.Change = change
	return outcome, err
}

// prepare puts in place the files that the settings will name. It returns the
// folder of the binaries to register.
func (s Site) prepare(r Request) (string, error) {
	binDir, err := BinDir()
	if err != nil {
		return "", err
	}
	found := s.Inspect(r.Target)
	if found.Err != nil {
		return "", fmt.Errorf("%w\n  Nothing was changed. Mend the file, and try again", found.Err)
	}
	if found.Unfit != nil {
		return "", found.Unfit
	}
	if r.Failures {
		if err := s.checkPrefixFree(); err != nil {
			return "", err
		}
	}
	if r.Copy {
		if err := s.copyBinaries(binDir); err != nil {
			return "", err
		}
		binDir = s.copyDir()
	}
	if r.Failures || found.HasOurPrefix() {
		err = s.writePrefixScript(binDir)
	}
	return binDir, err
}

// Entries is the text of settings that hold our entries and nothing else.
func (s Site) Entries(r Request) (string, error) {
	binDir, err := BinDir()
	if err != nil {
		return "", err
	}
	doc := edit.Blank()
	_, err = s.register(doc, r, binDir)
	return doc.String(), err
}

func (s Site) register(doc *edit.Document, r Request, binDir string) (outcome Outcome, err error) {
	if r.Replace {
		if outcome, err = s.removePeers(doc); err != nil {
			return outcome, err
		}
	}
	missing := r.Target.Agent.Specs()
	var surplus []edit.Path
	for _, entry := range slices.DeleteFunc(entriesOf(doc), func(e Entry) bool { return !e.isOurs() }) {
		i := slices.IndexFunc(missing, entry.Serves)
		if i < 0 {
			surplus = append(surplus, entry.path)
			outcome.Removed = append(outcome.Removed, entry.Spec)
			continue
		}
		before := doc.String()
		if err := repair(doc, entry.path, s.handlerFor(r.Target, missing[i], binDir)); err != nil {
			return outcome, err
		}
		if doc.String() != before {
			outcome.Repaired = append(outcome.Repaired, entry.Spec)
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, spec := range missing {
		if err := r.Target.add(doc, spec, s.handlerFor(r.Target, spec, binDir)); err != nil {
			return outcome, err
		}
	}
	outcome.Added = missing
	_, err = removeEntries(doc, edit.Blank(), func(e Entry) bool {
		return slices.ContainsFunc(surplus, func(path edit.Path) bool { return slices.Equal(path, e.path) })
	})
	if err == nil && (r.Failures || isOurPrefix(doc.At(prefixKey...).Text())) {
		outcome.PrefixChanged, err = s.setPrefix(doc)
	}
	return outcome, err
}

// Serves reports whether the entry is the one that a spec asks for.
func (e Entry) Serves(spec Spec) bool {
	return e.Hook == spec.Hook && e.Event == spec.Event && e.Matcher == spec.Matcher
}

// repair mends how an entry starts its program. The rest of it, such as a
// timeout that the user changed, stays.
func repair(doc *edit.Document, path edit.Path, want handler) error {
	for _, field := range [][2]string{{"command", want.Command}, {"bash", want.Bash}, {"if", want.If}} {
		if key, value := field[0], field[1]; value != "" && doc.At(path.To(key)...).Text() != value {
			if err := doc.Set(path.To(key), value); err != nil {
				return err
			}
		}
	}
	if args := doc.At(path.To("args")...); want.Args != nil && (!args.Exists() || !slices.Equal(args.Texts(), want.Args)) {
		return doc.Set(path.To("args"), want.Args)
	}
	return nil
}

func (s Site) removePeers(doc *edit.Document) (outcome Outcome, err error) {
	removed, err := removeEntries(doc, edit.Blank(), func(entry Entry) bool {
		peer, _ := s.peerOf(entry)
		return peer.Replaceable
	})
	for _, entry := range removed {
		peer, _ := s.peerOf(entry)
		outcome.Replaced = append(outcome.Replaced, peer)
	}
	return outcome, err
}
