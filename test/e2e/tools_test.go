//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// mcpServer is a shell script with one tool, ask, for which the given command sets $result.
func mcpServer(answer string) string {
	return `while read -r line; do
	id=$(printf %s "$line" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
	case $line in
	*'"initialize"'*)
		result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}' ;;
	*'"tools/list"'*) result='{"tools":[{"name":"ask","inputSchema":{"type":"object"}}]}' ;;
	*) ` + answer + ` ;;
	esac
	[ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done`
}

func TestMCPResultsLoseOnlyTheirLayout(t *testing.T) {
	const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
	items := map[string]rig.Fields{}
	for i := range 40 {
		items[fmt.Sprint("item", i)] = rig.Fields{"title": "two  spaces", "owner": rig.Fields{"id": i, "team": nil}}
	}
	indented, _ := json.MarshalIndent(items, "", "  ")
	compact, _ := json.Marshal(items)
	var numbers strings.Builder
	for i := range 500 {
		fmt.Fprintln(&numbers, i+1)
	}
	result, _ := json.Marshal(rig.Fields{"content": []rig.Fields{
		{"type": "text", "text": string(indented)},
		{"type": "image", "data": pixel, "mimeType": "image/png"},
		{"type": "text", "text": numbers.String()},
	}})
	ask := func(server string, input rig.Fields) rig.Step {
		return rig.Step{Tool: "mcp__" + server + "__ask", Input: input}
	}
	c := failuresClient(t, `{"enableAllProjectMcpServers": true,
		"permissions": {"allow": ["Bash", "mcp__usual", "mcp__is_exempt", "mcp__more"]}}`,
		rig.Bash("sleep 1"), ask("usual", rig.Fields{}), ask("usual", rig.Fields{"path": "a.json"}),
		ask("is_exempt", rig.Fields{}), ask("more", rig.Fields{}), rig.ReadRecovery())
	c.Write(filepath.Join(c.Project, "result"), string(result))
	c.Write(filepath.Join(c.Project, "server"), mcpServer("result=$(cat result)"))
	c.Write(filepath.Join(c.Project, ".mcp.json"), fmt.Sprintf(
		`{"mcpServers": {"usual": %s, "is.exempt": %[1]s, "more": %[1]s}}`, `{"command": "bash", "args": ["server"]}`))
	c.Write(c.ConfigFile(), "[defaults]\nhead = 3\n[mcp.is_exempt]\nenabled = false\n[mcp.more]\nmode = 'careful'\n")
	c.Prompt("ask")

	results := c.Results(6)
	rig.Contains(t, results[1], "\n250\n")
	if first := c.Model.LastRequest().Results()[1].Content[0].Text; !sameJSON(first, compact) {
		t.Errorf("the JSON arrived as\n%s", first)
	}
	rig.Contains(t, results[2], string(indented))
	rig.Contains(t, results[3], string(indented))
	rig.Contains(t, results[4], "lines omitted")
	rig.Contains(t, results[5], "250\n")
	for _, result := range c.Model.LastRequest().Results()[1:5] {
		if blocks := result.Content; len(blocks) < 3 || blocks[1].Type != "image" {
			t.Errorf("the blocks are now %+v", blocks)
		}
	}
	if images := bytes.Count(c.Model.LastRequest().Body, []byte(pixel)); images != 4 {
		t.Errorf("%d of 4 images arrived", images)
	}
}

// sameJSON reports whether a text is the compact JSON, but for a few line breaks.
func sameJSON(text string, compact []byte) bool {
	var recompacted bytes.Buffer
	isShort := len(text) < len(compact)*11/10
	return json.Compact(&recompacted, []byte(text)) == nil && bytes.Equal(recompacted.Bytes(), compact) && isShort
}

func TestPowerShellIsFiltered(t *testing.T) {
	pwsh := rig.Program(t, "pwsh")
	run := func(command string) rig.Step {
		return rig.Step{Tool: "PowerShell", Input: rig.Fields{"command": command}}
	}
	c := failuresClient(t, `{"permissions": {"allow": ["PowerShell"]}}`,
		run("1..500"), rig.ReadRecovery(), run("1..500; exit 3"), run("1..20000"),
		run("1..500 > a.txt; (get-content a.txt)[0..499]"), run("$env:HOOKCTL='off'; 1..500"))
	c.Env = append(c.Env, "CLAUDE_CODE_USE_POWERSHELL_TOOL=1", "PATH=/usr/bin:/bin:"+filepath.Dir(pwsh),
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_ROOT="+filepath.Join(pwsh, "..", "..", "lib", "dotnet"))
	c.Prompt("count")

	results := c.Results(6)
	rig.Contains(t, results[0], "lines omitted", "\n500\n[full output: ")
	rig.Contains(t, results[1], "250\n")
	rig.Contains(t, results[2], "Exit code 3\n1\n", "lines omitted")
	rig.Contains(t, results[3], "\n20000\n[full output: ")
	rig.Contains(t, results[4], "\n250\n")
	rig.Contains(t, results[5], "\n250\n")
	failuresFlagged(c, 1)
}

func TestTheReaderOfAFullOutputLearnsOfTheOffSwitchOnce(t *testing.T) {
	grep := rig.Step{Decide: func(r rig.Request) rig.Step {
		return rig.Bash("grep -c . " + rig.RecoveryPath(r.Results()[0].Content.Text()))
	}}
	for _, reads := range [][2]rig.Step{{rig.ReadRecovery(), grep}, {grep, grep}} {
		c := failuresClient(t, failuresAllowBash, rig.Bash("seq 1 500"), reads[0], reads[1],
			rig.Bash("HOOKCTL=off seq 1 500"))
		c.Prompt("count")

		rig.Contains(t, c.Results(4)[3], "\n250\n")
		for step, want := range map[int]int{1: 0, 2: 1, 3: 1} {
			if got := strings.Count(c.Model.Requests()[step].Text(), "put HOOKCTL=off in front"); got != want {
				t.Errorf("request %d has the hint %d times, want %d", step, got, want)
			}
		}
	}
}
