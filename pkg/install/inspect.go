package install

import (
	"fmt"
	"slices"

	"hookctl/pkg/install/edit"
)

// Found is what one settings file holds.
type Found struct {
	Target
	// Err tells why the file cannot be read; the other fields are then empty.
	Err   error
	Ours  []Entry
	Peers []Peer
	// Prefix is the shell prefix, whoever set it.
	Prefix string
	// HooksOff is the key that switches all hooks off, and HooksOn says that the
	// file switches them on again.
	HooksOff string
	HooksOn  bool
	// Unfit tells why our entries would do harm in this file.
	Unfit error
}

// Inspect reads a settings file.
func (s Site) Inspect(target Target) Found {
	content, err := edit.Read(target.Path)
	if err != nil {
		return Found{Target: target, Err: err}
	}
	doc, err := target.parse(content)
	if err != nil {
		return Found{Target: target, Err: err}
	}
	found := Found{Target: target, Prefix: doc.At(prefixKey...).Text(), HooksOn: doc.At("disableAllHooks").Text() == "false"}
	if doc.At("disableAllHooks").Text() == "true" {
		found.HooksOff = "disableAllHooks"
	} else if doc.At("hooksConfig", "enabled").Text() == "false" {
		found.HooksOff = "hooksConfig.enabled"
	}
	if target.Agent == Gemini && !allowsReadFile(doc.At("tools")) {
		found.Unfit = fmt.Errorf("the tools settings in %s take away read_file, through which filtered output reaches the model", target.Path)
	}
	for _, entry := range entriesOf(doc) {
		if entry.isOurs() {
			found.Ours = append(found.Ours, entry)
		} else if peer, ok := s.peerOf(entry); ok {
			found.Peers = append(found.Peers, peer)
		}
	}
	return found
}

func allowsReadFile(tools edit.Node) bool {
	isRead := func(name string) bool { return name == "read_file" || name == "ReadFileTool" }
	return !slices.ContainsFunc(tools.At("exclude").Texts(), isRead) &&
		(!tools.At("core").Exists() || slices.ContainsFunc(tools.At("core").Texts(), isRead))
}

// Survey reads all the settings files that apply here.
func (s Site) Survey() (all []Found) {
	for _, target := range s.Targets() {
		all = append(all, s.Inspect(target))
	}
	return all
}

// Installed reports whether anything of ours is in the file.
func (f Found) Installed() bool { return len(f.Ours) > 0 || f.HasOurPrefix() }

// HasOurPrefix reports whether the file routes failed commands through us.
func (f Found) HasOurPrefix() bool { return isOurPrefix(f.Prefix) }
