// Userprompt adds a one-line pointer to the memory file beside a prompt.
package main

import (
	"hookctl/pkg/agent/claude/committed"
	"hookctl/pkg/agent/claude/prompthook"
	"hookctl/pkg/hook"
)

func main() { hook.Main("userprompt", committed.Once(prompthook.UserPrompt)) }
