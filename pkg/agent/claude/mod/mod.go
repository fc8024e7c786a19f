// Package mod is the plugin that Claude Code loads from skills/hookctl/. A mod
// can do what no hook can: replace a compaction, and a failed command's text.
package mod

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"hookctl/pkg/hook"
)

//go:embed all:plugin
var plugin embed.FS

const (
	// Name is that of the plugin, and of its folder.
	Name = "hookctl"

	setupFile  = "hooks/setup.ts"
	setupStart = "export const setup: Setup = "
)

// Setup tells the mod how to start each program: its path and first arguments.
type Setup struct {
	Precompact []string
	Posttool   []string
	Hookctl    []string
	// ShellPrefix is the script that `install --failures` asks for, or empty.
	ShellPrefix string
}

// Files are the mod's files, by their slash-separated paths in its folder.
func Files(setup Setup) map[string][]byte {
	files := map[string][]byte{}
	// Reading embedded files and spelling strings as JSON cannot fail.
	_ = fs.WalkDir(plugin, "plugin", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[strings.TrimPrefix(path, "plugin/")], _ = plugin.ReadFile(path)
		}
		return nil
	})
	value := jsontext.Value(hook.Object{}.With("precompact", hook.QuoteAll(setup.Precompact)).
		With("posttool", hook.QuoteAll(setup.Posttool)).With("hookctl", hook.QuoteAll(setup.Hookctl)).
		WithText("shellPrefix", setup.ShellPrefix).JSON())
	_ = value.Indent(jsontext.WithIndent("  "), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	types, _, _ := bytes.Cut(files[setupFile], []byte(setupStart))
	files[setupFile] = []byte(string(types) + setupStart + string(value) + "\n")
	return files
}
