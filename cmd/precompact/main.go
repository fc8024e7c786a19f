// Precompact hands the mod a shorter conversation, or writes the memory file before the client's own summary.
package main

import (
	"hookctl/pkg/agent/claude/committed"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/agent/claude/memoryhook"
	"hookctl/pkg/hook"
)

func main() { hook.Main("precompact", committed.Once(compaction.Handle(memoryhook.PreCompact))) }
