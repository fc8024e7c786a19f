package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"hookctl/internal/private"
)

const (
	maxFileSize = 1 << 20
	bom         = "\ufeff"
)

// Load reads config.toml; a missing file is an empty one.
//
// Beside an error it returns a config that switches off whatever the user may
// have meant to switch off: the filter, and the memory if the file speaks of it.
func (p Paths) Load() (Config, error) { return p.decode(private.Read(p.File(), maxFileSize)) }

func (p Paths) decode(text string, unreadable error) (config Config, err error) {
	if errors.Is(unreadable, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err = unreadable; err == nil {
		config, err = Parse(p.File(), text)
	}
	if err != nil {
		memoryOn := unreadable == nil && !speaksOfMemory(text)
		off := Switch{Enabled: new(false)}
		return Config{Filter: off, Compact: Compact{Switch: off}, Memory: Memory{Switch: Switch{Enabled: &memoryOn}}}, err
	}
	for _, feature := range []Switch{config.Filter, config.Memory.Switch, config.Compact.Switch} {
		feature.expandHome(p.Home)
	}
	return config, nil
}

// MemoryOn parses the file only if it speaks of the memory, since every prompt asks.
func (p Paths) MemoryOn(project string) bool {
	text, err := private.Read(p.File(), maxFileSize)
	if err == nil && !speaksOfMemory(text) {
		return true
	}
	config, _ := p.decode(text, err)
	return config.Memory.On(project)
}

// speaksOfMemory passes over comments, and a [memory] table that holds nothing else.
func speaksOfMemory(text string) bool {
	inTable := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		switch line = strings.TrimSpace(strings.TrimPrefix(line, bom)); {
		case line == "":
		case line == "[memory]":
			inTable = true
		case strings.Contains(line, "memory") || inTable && line[0] != '[':
			return true
		default:
			inTable = false
		}
	}
	return false
}

// Parse decodes the text of a config file. Its errors name file and line.
func Parse(name, text string) (Config, error) {
	var config Config
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return config, fmt.Errorf("%s:1: the file is UTF-16: save it as UTF-8", name)
	}
	text = strings.TrimPrefix(text, bom)
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return config, fmt.Errorf("%s:%d: unknown key %q", name, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return config, fmt.Errorf("%s:%d: %s", name, line, explain(bad))
	}
	if err != nil {
		return config, fmt.Errorf("%s: %w", name, err)
	}
	return config, nil
}

// explain says what a key takes, where the library would name a Go type.
func explain(bad *toml.DecodeError) string {
	message := strings.TrimPrefix(bad.Error(), "toml: ")
	if !strings.HasPrefix(message, "cannot decode") && !strings.Contains(message, "cannot be stored") {
		return message
	}
	wanted := "a table"
	switch goType := message[strings.LastIndexByte(message, ' ')+1:]; {
	case strings.HasPrefix(goType, "[]"):
		wanted = "a list in square brackets"
	case strings.HasPrefix(goType, "uint"):
		wanted = "a whole number that is neither negative nor huge"
	case goType == "bool":
		wanted = "true or false"
	case goType == "string":
		wanted = "text in quotes"
	}
	return cmp.Or(strings.Join(bad.Key(), "."), "the value") + " must be " + wanted
}
