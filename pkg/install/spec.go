package install

import (
	"path/filepath"
	"strings"

	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

// Spec is one entry that an agent needs.
type Spec struct {
	Hook    string `json:"hook"`
	Event   string `json:"event"`
	Matcher string `json:"matcher,omitempty"`
	// condition keeps the client from starting a process for other calls.
	condition string
}

// Label names the event as people read it.
func (s Spec) Label() string {
	if s.Matcher == "" {
		return s.Event
	}
	return s.Event + "(" + s.Matcher + ")"
}

// Specs are the entries of a whole installation.
func (a Agent) Specs() []Spec {
	switch a {
	case Gemini:
		return []Spec{{Hook: "posttool", Event: "AfterTool", Matcher: "run_shell_command|read_file"}}
	case Copilot:
		return []Spec{{Hook: "posttool", Event: "postToolUse", Matcher: "bash|view"}}
	}
	return []Spec{
		{Hook: "posttool", Event: "PostToolUse", Matcher: "Bash"},
		{Hook: "posttool", Event: "PostToolUse", Matcher: "Read", condition: "Read(//**/tool-results/*)"},
		{Hook: "precompact", Event: "PreCompact"},
		{Hook: "userprompt", Event: "UserPromptSubmit"},
		{Hook: "sessionstart", Event: "SessionStart", Matcher: "compact"},
	}
}

// handler is the JSON of an entry, in any agent's dialect.
type handler struct {
	Name       string   `json:"name,omitempty"`
	Type       string   `json:"type"`
	Matcher    string   `json:"matcher,omitempty"`
	If         string   `json:"if,omitempty"`
	Command    string   `json:"command,omitempty"`
	Args       []string `json:"args,omitzero"`
	Bash       string   `json:"bash,omitempty"`
	Timeout    int      `json:"timeout,omitempty"`
	TimeoutSec int      `json:"timeoutSec,omitempty"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

// handlerFor spells the entry that runs a spec's program from binDir.
func (s Site) handlerFor(target Target, spec Spec, binDir string) handler {
	program, seconds := Executable(binDir, spec.Hook), int(hook.Timeout.Seconds())
	options := hook.Options{Paths: s.Paths}
	if target.Agent == Claude {
		if target.Scope == Project {
			return handler{Type: "command", If: spec.condition, Command: spec.Hook, Args: []string{}, Timeout: seconds}
		}
		return handler{Type: "command", If: spec.condition, Command: program, Args: options.Args(), Timeout: seconds}
	}
	options.Agent = string(target.Agent)
	line := shellLine(append([]string{program}, options.Args()...))
	if target.Agent == Gemini {
		return handler{Name: "hookctl", Type: "command", Command: line, Timeout: seconds * 1000}
	}
	return handler{Type: "command", Matcher: spec.Matcher, Bash: line, TimeoutSec: seconds}
}

// neverFails ends a shell-form entry. Gemini CLI takes the status of a missing
// program for a refusal, and would withhold the output of every command.
const neverFails = " 2>/dev/null || true"

func shellLine(words []string) string {
	// Gemini CLI expands $NAME in settings, quoted or not, so a $ ends its quotes.
	escape := strings.NewReplacer(`'`, `'\''`, `$`, `$''`)
	for i, word := range words {
		if filepath.IsAbs(word) {
			words[i] = "'" + escape.Replace(word) + "'"
		}
	}
	return strings.Join(words, " ") + neverFails
}

func (t Target) add(doc *edit.Document, spec Spec, entry handler) error {
	list := edit.Path{"hooks", spec.Event}
	if t.Agent != Copilot {
		return doc.Append(list, group{spec.Matcher, []handler{entry}})
	}
	if !doc.At(copilotVersion...).Exists() {
		if err := doc.Set(copilotVersion, 1); err != nil {
			return err
		}
	}
	return doc.Append(list, entry)
}

var copilotVersion = edit.Path{"version"}
