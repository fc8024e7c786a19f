// Precompact writes a conversation's memory file before a compaction.
package main

import (
	"hookctl/pkg/agent/claude/memoryhook"
	"hookctl/pkg/hook"
)

func main() { hook.Main("precompact", memoryhook.PreCompact) }
