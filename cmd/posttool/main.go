// Posttool shortens the output of a shell call before the model reads it.
package main

import (
	"hookctl/pkg/agent"
	"hookctl/pkg/agent/claude/committed"
	"hookctl/pkg/hook"
)

func main() { hook.Main("posttool", committed.Once(agent.PostTool)) }
