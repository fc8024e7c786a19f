package install

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"hookctl/internal/private"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

// Entry is a hook that a settings file registers, ours or not.
type Entry struct {
	setup.Hook
	// Argv is the program and its arguments.
	Argv []string `json:"argv"`
	// Shell is the command line of an entry in shell form.
	Shell string `json:"shell,omitempty"`

	path    edit.Path
	timeout string
	// accompanied is set if the file has another of our hooks' names from the same folder.
	accompanied bool
}

func (t Target) entriesIn(doc *edit.Document) (entries []Entry) {
	events := doc.At("hooks").Texts()
	for n, event := range events {
		if slices.Contains(events[n+1:], event) {
			continue // Of two equal keys the client reads the last.
		}
		list := doc.At("hooks", event)
		for i := range list.Len() {
			item, path := list.At(i), edit.Path{"hooks", event, i}
			h := setup.Hook{Event: event, Matcher: item.At("matcher").Text()}
			if !item.At("hooks").Exists() { // An entry, and no group of them.
				entries = append(entries, t.readEntry(h, item, path))
			}
			for j := range item.At("hooks").Len() {
				entries = append(entries, t.readEntry(h, item.At("hooks", j), path.To("hooks", j)))
			}
		}
	}
	for i, entry := range entries {
		entries[i].accompanied = slices.ContainsFunc(entries, entry.isSiblingOf)
	}
	return entries
}

func (t Target) ourEntriesIn(doc *edit.Document) []Entry {
	return slices.DeleteFunc(t.entriesIn(doc), func(e Entry) bool { return !e.isOurs() })
}

// isSiblingOf reports whether the entries name two different hooks of ours in one folder.
func (e Entry) isSiblingOf(other Entry) bool {
	bothNamedAsOurs := slices.Contains(Hooks, e.Program) && slices.Contains(Hooks, other.Program)
	return bothNamedAsOurs && e.Program != other.Program && filepath.Dir(e.Argv[0]) == filepath.Dir(other.Argv[0])
}

// Serves reports whether the entry is the one that a hook asks for.
func (e Entry) Serves(h setup.Hook) bool {
	return e.Program == h.Program && e.Event == h.Event && e.Matcher == h.Matcher
}

// ServesPartOf reports whether the entry gets some of the events that a hook asks for, as an older one does.
func (e Entry) ServesPartOf(h setup.Hook) bool {
	if e.Program != h.Program || e.Event != h.Event {
		return false
	}
	wanted := strings.Split(h.Matcher, "|")
	isWanted := func(name string) bool { return slices.Contains(wanted, name) }
	return h.Matcher == "" || e.Matcher == "" || slices.ContainsFunc(strings.Split(e.Matcher, "|"), isWanted)
}

// An entry's path is hooks, the event and an index, and in a group goes on with hooks and an index.
const listDepth, groupDepth = 2, 3

func (e Entry) inGroup() bool { return len(e.path) > groupDepth }

func (e Entry) groupPath() edit.Path { return e.path[:groupDepth] }

func (t Target) readEntry(h setup.Hook, node edit.Node, path edit.Path) Entry {
	entry := Entry{Hook: h, path: path, timeout: node.At("timeout").Text()}
	if command := node.At(t.Setup.Settings.CommandKey).Text(); node.At("args").Exists() {
		entry.Argv = append([]string{command}, node.At("args").Texts()...)
	} else {
		entry.Shell = command
		entry.Argv = plainCall(strings.TrimSuffix(entry.Shell, t.Setup.Settings.ShellEnding))
	}
	if len(entry.Argv) > 0 {
		entry.Program = strings.TrimSuffix(filepath.Base(entry.Argv[0]), ".exe")
	}
	return entry
}

// plainCall is the words of a line that runs one program and does nothing else.
func plainCall(line string) []string {
	const longest = 4096 // keeps the parser's recursion shallow
	if len(line) > longest {
		return nil
	}
	var words []*syntax.Word
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		if err != nil {
			return nil
		}
		words = append(words, word)
	}
	argv, _ := expand.Fields(nil, words...)
	return argv
}

// Options are the folders and the agent that the entry names, over the defaults.
func (e Entry) Options(defaults hook.Options) (hook.Options, error) {
	return defaults.With(e.Argv[1:])
}

// IsShared reports whether this is a committed entry, which stands back where the user has one of their own.
func (e Entry) IsShared() bool {
	options, _ := e.Options(hook.Options{})
	return options.Scope == hook.CommittedScope
}

// isOurs needs more than the program's name, which someone else's hook may share. Either the program is our build,
// or the entry has the form that install writes and nothing suggests that a stranger's program is behind it.
func (e Entry) isOurs() bool {
	if !slices.Contains(Hooks, e.Program) {
		return false
	}
	options, err := e.Options(hook.Options{})
	if err != nil {
		return false
	}
	if hasOurFlags := options.Agent != "" || e.IsShared(); hasOurFlags {
		return true
	}
	hasOurForm := e.Shell == "" && e.timeout == strconv.Itoa(int(hook.Timeout.Seconds()))
	mayBeStrangers := !e.accompanied && private.Exists(e.Argv[0])
	return hasOurForm && !mayBeStrangers || isOurBuild(e.Argv[0])
}

// removeEntries takes out the chosen entries, and whatever that leaves empty.
func (t Target) removeEntries(doc, original *edit.Document, chosen func(Entry) bool) ([]Entry, error) {
	removed := slices.DeleteFunc(t.entriesIn(doc), func(e Entry) bool { return !chosen(e) })
	// Backwards, so that the paths of the others stay true.
	for _, entry := range slices.Backward(removed) {
		path, list := entry.path, entry.path[:listDepth]
		if entry.inGroup() && doc.At(path.Parent()...).Len() == 1 {
			path = entry.groupPath()
		}
		if err := doc.Remove(path); err != nil {
			return nil, err
		}
		if err := doc.Tidy(list, original); err != nil {
			return nil, err
		}
	}
	return removed, nil
}
