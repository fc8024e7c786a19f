// Package setup is the vocabulary in which an agent describes its installation. A description is plain data and pure
// functions, so the hook binaries can link an agent's folder without the code that edits settings.
package setup

import (
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// Host is the computer and project that an installation is for.
type Host struct {
	Paths   config.Paths
	Project string
	// Getenv reads the variables that move an agent's own folders.
	Getenv func(string) string
}

// Description is all that install, uninstall, status and doctor know of an agent.
type Description struct {
	// Title is the client's name in a sentence.
	Title string
	// Places has one item for each scope that the agent supports, widest first.
	Places []Place
	// Hooks are the entries of a whole installation. For an agent with no settings, they are what its plugin calls.
	Hooks    []Hook
	Settings Dialect
	Plugin   Plugin
	// Prefix is nil for an agent whose hook sees failed commands too.
	Prefix *ShellPrefix
	Client Client
	// Saved are the files that our hooks put into the agent's folders.
	Saved Files
	// Probe spells an event with which doctor can try a hook.
	Probe func(Hook, Sample) Probe
}

// Files are those that match a slash-separated pattern below a folder.
type Files struct {
	Dir      string
	Patterns []string
}

// Scope is how far an installation reaches.
type Scope string

// The scopes. Project is committed with the repository, and Local is private to one checkout.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

// Place is where an agent looks for the hooks of one scope.
type Place struct {
	Scope Scope
	// Settings is the file for our entries, and Plugin the folder for our script. Either may be empty.
	Settings, Plugin string
	// Copies is the folder for `install --copy`, if the scope has one.
	Copies string
}

// Hook is one of our programs on one of the agent's events.
type Hook struct {
	Program string `json:"hook"`
	Event   string `json:"event"`
	Matcher string `json:"matcher,omitempty"`
	// If narrows the matcher, so that the client starts no process for other calls.
	If string `json:"-"`
}

// Label names the event as people read it.
func (h Hook) Label() string {
	if h.Matcher == "" {
		return h.Event
	}
	return h.Event + "(" + h.Matcher + ")"
}

// Plugin is script that the client loads, and that carries events to our programs.
type Plugin struct {
	// Kind is the client's word for it.
	Kind string
	// Benefit says what is lost without it.
	Benefit string
	// Files are its files by slash-separated path. The shell prefix is the path of that script, or "" for none.
	Files func(launch func(program string) Launch, shellPrefix string) map[string][]byte
	// SharesFolder means that other plugins' files lie in the same folder.
	SharesFolder bool
	// OldestClient is the first version that loads it, if an older one can still run our entries.
	OldestClient string
}

// ShellPrefix is a script through which the plugin has the client run each command, so that we see all of a failure.
type ShellPrefix struct {
	// Variable names the script to the client, and Inherited is its value in our own environment.
	Variable, Inherited string
	Path                string
	// Unusable tells why the client could not run a script at Path.
	Unusable error
	Script   func(posttool string, options hook.Options) []byte
}

// Client is the agent's own program. With no Command, doctor does not ask for its version.
type Client struct {
	Command string
	// Oldest is the first version that can run our entries.
	Oldest string
	// Update is the command that gets a newer one.
	Update string
}

// Sample is a staged conversation, and a command whose output the filter shortens.
type Sample struct {
	Session, Transcript, Project string
	Command, Output              string
}

// Probe is an event, and what a sound hook does with it.
type Probe struct {
	// Event is encoded as JSON.
	Event any
	// Replies is false if the hook must stay silent.
	Replies bool
	// Success says in a few words what the hook has then done.
	Success string
}
