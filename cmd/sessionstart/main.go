// Sessionstart gives the agent the brief after a compaction, and the notes of the repository in a new conversation.
package main

import (
	"hookctl/pkg/agent/claude/committed"
	"hookctl/pkg/agent/claude/memoryhook"
	"hookctl/pkg/hook"
)

func main() { hook.Main("sessionstart", committed.Once(memoryhook.SessionStart)) }
