package install

import (
	"fmt"
	"strconv"
	"strings"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install/edit"
)

// Inspection is what a target's settings file and plugin folder hold.
type Inspection struct {
	Target
	Plugin Plugin
	// Err tells why the settings cannot be read; the fields below are then empty.
	Err   error
	Ours  []Entry
	Peers []Peer
	// Prefix is the shell prefix, whoever set it.
	Prefix string
	// HooksSwitch is what the file says of all hooks, and PluginSwitch of our plugin.
	HooksSwitch, PluginSwitch SwitchState
	// Conflict tells why our entries would do harm in this file.
	Conflict error
}

// SwitchState is what a file says of a switch. Key is empty if it says nothing.
type SwitchState struct {
	Key string
	Off bool
}

func readSwitch(doc *edit.Document, s setup.Switch) SwitchState {
	value, err := strconv.ParseBool(doc.At(edit.Keys(s.Key...)...).Text())
	if err != nil {
		return SwitchState{}
	}
	return SwitchState{strings.Join(s.Key, "."), value == s.Off}
}

// Inspect reads a target's settings and plugin.
func (in Installer) Inspect(target Target) Inspection {
	plugin := in.readPlugin(target)
	if plugin.Scope != target.Scope { // It was installed for the other scope that shares the folder.
		plugin.Receipt = Receipt{}
	}
	if !target.HasSettings() {
		return Inspection{Target: target, Plugin: plugin, Ours: target.callsOf(plugin)}
	}
	found := in.inspectSettings(target)
	found.Plugin = plugin
	return found
}

// callsOf spells what a plugin starts as entries, for an agent that has no others.
func (t Target) callsOf(plugin Plugin) (entries []Entry) {
	if !plugin.Installed() {
		return nil
	}
	for _, h := range t.Setup.Hooks {
		argv := append([]string{Executable(plugin.Programs, h.Program), "--agent", t.Agent}, plugin.Args...)
		entries = append(entries, Entry{Hook: h, Argv: argv})
	}
	return entries
}

func (in Installer) inspectSettings(target Target) Inspection {
	content, err := edit.Read(target.Path)
	if err != nil {
		return Inspection{Target: target, Err: err}
	}
	doc, err := target.parse(content)
	if err != nil {
		return Inspection{Target: target, Err: err}
	}
	found := Inspection{Target: target, Prefix: target.prefixIn(doc), Conflict: target.conflictIn(doc)}
	found.HooksSwitch = readSwitch(doc, target.Setup.Settings.Switch)
	found.PluginSwitch = readSwitch(doc, target.Setup.Settings.PluginSwitch)
	for _, entry := range target.entriesIn(doc) {
		if entry.isOurs() {
			found.Ours = append(found.Ours, entry)
		} else if peer, ok := in.peerOf(entry); ok {
			found.Peers = append(found.Peers, peer)
		}
	}
	return found
}

func (t Target) conflictIn(doc *edit.Document) error {
	if t.Setup.Settings.Conflict == nil {
		return nil
	}
	conflict := t.Setup.Settings.Conflict(func(keys ...string) ([]string, bool) {
		list := doc.At(edit.Keys(keys...)...)
		return list.Texts(), list.Exists()
	})
	if conflict == "" {
		return nil
	}
	return fmt.Errorf("%s: %s", t.Path, conflict)
}

// InspectAll reads all the targets that apply here.
func (in Installer) InspectAll() (all []Inspection) {
	for _, target := range in.Targets {
		all = append(all, in.Inspect(target))
	}
	return all
}

// Installed reports whether anything of ours is there.
func (i Inspection) Installed() bool {
	return len(i.Ours) > 0 || i.NamesOurPrefix() || i.Plugin.Installed()
}

// NamesOurPrefix reports whether the settings still set our shell prefix, as older installations did.
func (i Inspection) NamesOurPrefix() bool { return i.isOurPrefix(i.Prefix) }
