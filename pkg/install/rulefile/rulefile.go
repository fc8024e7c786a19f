// Package rulefile manages the project rule for agents whose output no hook can
// replace. The rule asks the model to run noisy commands through hookctl run.
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"hookctl/pkg/install/edit"
)

// Text is the rule.
const Text = `## Long command output

Run builds, tests, linters and installs through ` + "`hookctl run`" + `, for example
` + "`hookctl run -- npm test`" + `. It keeps the exit code and every failure, folds the
noise, and names a file with the full output. Read that file only if a fact that
you need is missing. Run other commands, and interactive ones, as usual. If
` + "`hookctl`" + ` is not installed, run the command without it.
`

const (
	begin             = "<!-- hookctl:begin -->"
	end               = "<!-- hookctl:end -->"
	cursorFrontMatter = "---\ndescription: Shorten long command output\nalwaysApply: true\n---\n"
)

var errUnclosed = errors.New("the block has no closing line " + end + ": add it, or delete the block")

// kind is where an agent reads rules.
type kind struct {
	agent string
	// name is the file's path in the project.
	name string
	// header starts the file when we make it.
	header string
	// folderMayBeFile means that the agent also accepts one file in the place of name's folder.
	folderMayBeFile bool
}

var kinds = []kind{
	{agent: "cursor", name: ".cursor/rules/hookctl.mdc", header: cursorFrontMatter},
	{agent: "cline", name: ".clinerules/hookctl.md", folderMayBeFile: true},
	{agent: "copilot", name: ".github/copilot-instructions.md"},
	{agent: "codex", name: "AGENTS.md"},
}

// Agents are the names of those that have a rule file.
func Agents() (names []string) {
	for _, k := range kinds {
		names = append(names, k.agent)
	}
	return names
}

// File is an agent's rule file in a project.
type File struct {
	Agent, Path     string
	project, header string
}

// For finds the rule file of an agent.
func For(agent, project string) (File, error) {
	i := slices.Index(Agents(), agent)
	if i < 0 {
		return File{}, fmt.Errorf("unknown agent %q: choose from %s", agent, strings.Join(Agents(), ", "))
	}
	file := File{agent, filepath.Join(project, kinds[i].name), project, kinds[i].header}
	if info, err := os.Stat(filepath.Dir(file.Path)); kinds[i].folderMayBeFile && err == nil && !info.IsDir() {
		file.Path = filepath.Dir(file.Path)
	}
	return file, file.staysInside()
}

// InstalledIn lists the files of a project that hold the rule.
func InstalledIn(project string) (files []File) {
	for _, agent := range Agents() {
		file, err := For(agent, project)
		if err != nil {
			continue
		}
		content, _ := edit.Read(file.Path)
		// A block that has lost its closing line still instructs the agent.
		if start, _, err := file.findBlock(content.Text); start >= 0 || errors.Is(err, errUnclosed) {
			files = append(files, file)
		}
	}
	return files
}

// InstalledAt finds the rule file at a path in any project, if it holds the rule.
func InstalledAt(path string) (File, bool) {
	for project := filepath.Dir(path); project != filepath.Dir(project); project = filepath.Dir(project) {
		for _, file := range InstalledIn(project) {
			if file.Path == path {
				return file, true
			}
		}
	}
	return File{}, false
}

// staysInside allows a link such as AGENTS.md to CLAUDE.md, but none that leaves the project.
func (f File) staysInside() error {
	project, err := filepath.EvalSymlinks(f.project)
	if err != nil {
		return err
	}
	existing := f.Path
	for _, err := os.Lstat(existing); err != nil; _, err = os.Lstat(existing) {
		existing = filepath.Dir(existing)
	}
	target, err := filepath.EvalSymlinks(existing)
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", f.Path, err)
	}
	if within, err := filepath.Rel(project, target); err != nil || !filepath.IsLocal(within) {
		return fmt.Errorf("cannot use %s: a link leads out of the project, to %s", f.Path, target)
	}
	return nil
}

// Install adds the rule as one marked block, or brings the block up to date.
func (f File) Install(editor edit.Editor) (edit.Change, error) {
	return editor.Edit(f.Path, func(old edit.Content) (edit.Content, error) {
		text := cmp.Or(old.Text, f.header)
		start, stop, err := f.findBlock(text)
		newline := newlineOf(text)
		if start >= 0 {
			newline = newlineOf(text[start:stop]) // In a file of mixed line endings, the block keeps its own.
		}
		block := strings.ReplaceAll(begin+"\n"+Text+end, "\n", newline)
		switch {
		case err != nil:
			return old, err
		case start >= 0:
			text = text[:start] + block + text[stop:]
		case text == "":
			text = block + newline
		case strings.HasSuffix(text, "\n"):
			text += newline + block + newline
		default: // The missing final newline stays missing, which tells Remove what to undo.
			text += newline + newline + block
		}
		return edit.FileWith(text), nil
	})
}

// Remove takes the block out, and the file if we made it, with the folders that this empties.
func (f File) Remove(editor edit.Editor) (edit.Change, error) {
	change, err := f.removeBlock(editor)
	if err == nil && change.Deletes() && !editor.DryRun {
		for dir := filepath.Dir(f.Path); dir != f.project && syscall.Rmdir(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	return change, err
}

func (f File) removeBlock(editor edit.Editor) (edit.Change, error) {
	return editor.Edit(f.Path, func(old edit.Content) (edit.Content, error) {
		start, stop, err := f.findBlock(old.Text)
		if err != nil || start < 0 {
			return old, err
		}
		newline := newlineOf(old.Text[start:stop])
		before := old.Text[:start]
		after, ended := strings.CutPrefix(old.Text[stop:], newline)
		if !ended {
			before = strings.TrimSuffix(before, newline+newline)
		} else if strings.HasSuffix(before, "\n"+newline) {
			before = strings.TrimSuffix(before, newline)
		}
		if rest := before + after; rest != f.header {
			return edit.FileWith(rest), nil
		}
		original, _ := editor.Original(f.Path, func(c edit.Content) bool { return !strings.Contains(c.Text, begin) })
		return edit.Content{Exists: original.Exists}, nil
	})
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// findBlock gives the offsets of the block, or -1. A marker is a whole line.
func (f File) findBlock(text string) (start, stop int, err error) {
	if strings.ContainsRune(text, 0) {
		return -1, -1, fmt.Errorf("%s is not UTF-8 text: save it as UTF-8", f.Path)
	}
	start, offset := -1, 0
	for line := range strings.Lines(text) {
		switch marker := strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff"); {
		case marker == begin && start < 0:
			start = offset + strings.Index(line, begin)
		case marker == end && start >= 0:
			return start, offset + len(end), nil
		}
		offset += len(line)
	}
	if start >= 0 {
		err = fmt.Errorf("%s:%d: %w", f.Path, 1+strings.Count(text[:start], "\n"), errUnclosed)
	}
	return -1, -1, err
}
