package install

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"hookctl/internal/private"
)

// Peer is another tool's hook that does part of our job.
type Peer struct {
	Tool string `json:"tool"`
	// Effect says what it does beside us, and to deny rules.
	Effect string `json:"effect"`
	// Replaceable ones are those that install --replace removes.
	Replaceable bool  `json:"replaceable"`
	Entry       Entry `json:"entry"`
}

const (
	filtersToo = "filters the same output, so only one of the two results is used; deny rules are not affected"
	rewrites   = "rewrites commands before they run, so Claude Code's deny rules are matched against the rewritten " +
		"command and may stop working"
	remembers = "writes its own memory files into the same folder"
)

type knownPeer struct {
	Peer
	event   string
	command *regexp.Regexp
}

var knownPeers = sync.OnceValue(func() []knownPeer {
	peer := func(tool, effect string, replaceable bool, event, command string) knownPeer {
		described := Peer{Tool: tool, Effect: effect, Replaceable: replaceable}
		return knownPeer{described, event, regexp.MustCompile(command)}
	}
	const smartCompact = `^(python[\d.]* \.claude/hooks|.*/cc_compact)/`
	return []knownPeer{
		peer("l0-compressor", filtersToo, true, "PostToolUse", `l0-compressor\S* --claude-hook$`),
		peer("l0-compressor", rewrites, true, "PreToolUse", `l0-compressor-wrapper\.sh["']?$`),
		peer("l0-compressor", rewrites, true, "BeforeTool", `l0-compressor-wrapper\.sh["']?$`),
		peer("claude-smart-compact", remembers, true, "PreCompact", smartCompact+`pre_compact\.py["']?$`),
		peer("claude-smart-compact", remembers, true, "UserPromptSubmit", smartCompact+`user_prompt\.py["']?$`),
		peer("rtk", rewrites, false, "PreToolUse", `\brtk(\.exe)?["']? hook\b|\brtk-rewrite\.sh`),
		peer("snip", rewrites, false, "PreToolUse", `\bsnip(\.exe)?["']? hook\b|\bsnip-rewrite\.sh`),
	}
})

func (in Installer) peerOf(e Entry) (Peer, bool) {
	line := cmp.Or(e.Shell, strings.Join(e.Argv, " "))
	for _, known := range knownPeers() {
		if known.event == e.Event && known.command.MatchString(line) && !in.isOwnScript(e) {
			known.Entry = e
			return known.Peer, true
		}
	}
	return Peer{}, false
}

// isOwnScript reports a script of the project that only shares its name with claude-smart-compact's.
func (in Installer) isOwnScript(e Entry) bool {
	if len(e.Argv) != 2 || !strings.HasPrefix(e.Argv[1], ".claude/hooks/") {
		return false
	}
	script, err := private.Read(filepath.Join(in.Project, e.Argv[1]), 1<<20)
	return err == nil && !strings.Contains(script, "lib import core")
}
