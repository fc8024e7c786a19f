package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"hookctl/internal/private"
	"hookctl/internal/strs"
)

const (
	maxFileSize = 1 << 20
	bom         = "\ufeff"
)

// Load reads config.toml; a missing file is an empty one.
//
// Beside an error it returns a config that switches off whatever the user may have meant to switch off:
// the filter, compaction, and the memory unless the file clearly has nothing to say about it.
func (p Paths) Load() (Config, error) { return p.decode(read(p.File())) }

// MemoryOn is Load().Memory.On. Every prompt asks, so the file is parsed only if it can change the answer.
func (p Paths) MemoryOn(project string) bool {
	text, err := read(p.File())
	if err == nil && !mayConcernMemory(text) {
		return true
	}
	config, _ := p.decode(text, err)
	return config.Memory.On(project)
}

// read returns no text and no error for a missing file. A link to a missing file is an error,
// since the user does have settings there.
func read(path string) (string, error) {
	text, err := private.Read(path, maxFileSize)
	if !errors.Is(err, fs.ErrNotExist) {
		return text, err
	}
	if target, err := os.Readlink(path); err == nil {
		return "", fmt.Errorf("%s is a link to %s, which is missing", path, target)
	}
	return "", nil
}

func (p Paths) decode(text string, unreadable error) (config Config, err error) {
	if err = unreadable; err == nil && text != "" {
		config, err = p.parse(text)
	}
	if err == nil {
		return config, nil
	}
	off := Switch{Enabled: new(false)}
	memory := Switch{Enabled: new(unreadable == nil && !mayConcernMemory(text))}
	return Config{Filter: off, Compact: Compact{Switch: off}, Memory: Memory{Switch: memory}}, err
}

// parse is Parse for the user's own file. It makes the listed projects absolute.
func (p Paths) parse(text string) (Config, error) {
	config, err := Parse(p.File(), text)
	if err != nil {
		return config, err
	}
	switches := [...]Switch{config.Filter, config.Memory.Switch, config.Compact.Switch}
	for i, table := range [...]string{"filter", "memory", "compact"} {
		projects, key := switches[i].DisabledProjects, table+".disabled_projects"
		for k := range projects {
			if projects[k], err = absolute(projects[k], p.Home); err != nil {
				return config, &Error{p.File(), lineOf(text, key), key + ": " + err.Error()}
			}
		}
	}
	return config, nil
}

// mayConcernMemory is false only for a file that we recognise as being about other things: each of its
// settings stands in another feature's table, and switches nothing off. It works on a broken file too.
func mayConcernMemory(text string) bool {
	inOtherTable := false
	isLineEnd := func(c rune) bool { return c == '\n' || c == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, bom), isLineEnd) {
		line, _, _ = strings.Cut(line, "#")
		switch line = strings.ToLower(strings.TrimSpace(line)); {
		case line == "":
		case line == "[memory]": // `hookctl config init` writes this table with nothing in it.
			inOtherTable = false
		case strs.Contains(line, "memory", "false", "disable"):
			return true
		case line[0] == '[':
			if inOtherTable = isOtherTable(line); !inOtherTable {
				return true
			}
		case !inOtherTable:
			return true
		}
	}
	return false
}

func isOtherTable(header string) bool {
	name, _, _ := strings.Cut(strings.Trim(header, "[]"), ".")
	switch name {
	case "filter", "compact", "defaults", "command", "mcp", "proxy":
		return true
	}
	return false
}
