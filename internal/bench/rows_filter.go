package main

import (
	"path/filepath"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/shellprefix"
)

// The sizes of an output: small, usual, ten times that, and huge.
const small, usual, tenfold, huge = 3e3, 30e3, 300e3, 50e6

var (
	idle          = target{empty: 1.5}
	filterTargets = map[int]target{usual: {empty: 2.5}, huge: {md5: 2.5}}
)

type namedShape struct {
	name string
	make shape
}

// posttool is the hook's run on a shell's output, as the client sends it.
func (w *world) posttool(tool string, o output) process {
	const inline = 30_000
	response := rig.Fields{"stdout": o.text[:min(len(o.text), inline)], "stderr": "", "interrupted": false}
	var persisted []string
	if len(o.text) > inline {
		persisted = []string{w.write(filepath.Join(w.results(), "b1.txt"), o.text)}
		response["persistedOutputPath"], response["persistedOutputSize"] = persisted[0], len(o.text)
	}
	return w.hook("posttool", "PostToolUse", rig.Fields{
		"tool_name": tool, "tool_input": rig.Fields{"command": o.command}, "tool_response": response,
	}).reading(persisted...)
}

const replaced = "updatedToolOutput"

// filterRows are Claude Code's successful shell calls.
func filterRows() []row {
	status := output{"git status --short", " M go.mod"}
	rows := []row{
		timed("posttool, toggle off", 0, idle, func(w *world) process {
			w.do(w.hookctl("off"))
			return w.posttool("Bash", testRun(usual))
		}),
		timed("posttool, short output", 0, idle, func(w *world) process { return w.posttool("Bash", status) }),
		timed("posttool, short output, old installation", 0, idle, func(w *world) process {
			return w.age().posttool("Bash", status)
		}),
		timed("posttool, a file read passes", small, idle, func(w *world) process {
			return w.posttool("Bash", output{"cat testdata/want.txt", testRun(small).text})
		}),
		timed("posttool, tests, old installation", usual, filterTargets[usual], func(w *world) process {
			return w.age().posttool("Bash", testRun(usual)).printing(replaced)
		}),
	}
	add := func(shapes []namedShape, sizes ...int) {
		for _, shape := range shapes {
			for _, size := range sizes {
				rows = append(rows, timed("posttool, "+shape.name, size, filterTargets[size], func(w *world) process {
					p := w.posttool("Bash", shape.make(size))
					if size > usual {
						p.prints = replaced
					}
					return p
				}))
			}
		}
	}
	add([]namedShape{{"tests", testRun}, {"search", search}, {"JSON", packages}, {"listing", listing}},
		small, usual, tenfold, huge)
	add([]namedShape{{"server log", serverLog}, {"compiler warnings", compilerWarnings}}, usual, huge)
	add([]namedShape{
		{"one JSON document", oneDocument}, {"one line", oneLine}, {"ten million short lines", shortLines},
		{"all-distinct lines", distinctLines},
	}, huge)
	return rows
}

// footerFrom is the sign that a test run was shortened. A small one may be left as it is.
func footerFrom(size int) string {
	if size <= small {
		return ""
	}
	return "hk-"
}

// route is another way to the filter.
type route struct {
	name    string
	sizes   []int
	prepare func(w *world, size int) process
}

func routeRows() (rows []row) {
	for _, route := range []route{
		// The client hands on at most 10,000 characters of a failure.
		{"posttool for the mod, a failed test run", []int{small, 10e3}, (*world).failure},
		// It saves an MCP result of over 50,000 characters to a file, and we leave that alone.
		{"posttool, an MCP result", []int{small, usual, 48e3}, (*world).mcp},
		{"posttool for PowerShell, tests", []int{usual}, func(w *world, size int) process {
			return w.posttool("PowerShell", testRun(size)).printing(replaced)
		}},
		{"posttool for Gemini CLI, tests", []int{usual}, (*world).gemini},
		{"posttool for Copilot CLI, tests", []int{20e3}, (*world).copilot},
		{"posttool for OpenCode, tests", []int{small, usual, tenfold}, (*world).openCode},
	} {
		for _, size := range route.sizes {
			prepare := func(w *world) process { return route.prepare(w, size) }
			rows = append(rows, timed(route.name, size, filterTargets[size], prepare))
		}
	}
	rows = append(rows,
		timed("shell prefix, added to `true`", 0, target{}, func(w *world) process { return w.prefixed("true") }),
		timed("shell prefix, added to a failed test run", tenfold, target{}, func(w *world) process {
			script := "/bin/cat <<'END'\n" + testRun(tenfold).text + "\nEND\nexit 1"
			suite := w.write(filepath.Join(w.project, "suite"), script)
			p := w.prefixed("/bin/sh suite").reading(suite)
			p.exitCode = 1
			return p
		}),
		timed("hookctl run, added to `true`", 0, target{}, func(w *world) process {
			p := w.hookctl("run /usr/bin/true")
			p.without = []string{"/usr/bin/true"}
			return p
		}),
	)
	for _, verb := range [][2]string{{"run", "/bin/sh suite"}, {"filter", "--command make"}} {
		for _, size := range []int{small, usual, tenfold} {
			rows = append(rows, timed("hookctl "+verb[0]+", tests", size, target{}, func(w *world) process {
				w.write(filepath.Join(w.project, "suite"), "exec /bin/cat")
				p := w.hookctl(verb[0] + " " + verb[1]).printing(footerFrom(size))
				p.stdin = w.write(filepath.Join(w.home, "output"), testRun(size).text)
				return p
			}))
		}
	}
	return rows
}

func (w *world) failure(size int) process {
	const verdict = "\n--- FAIL: TestCart (0.00s)\n    cart_test.go:88: total = 41, want 42\nFAIL"
	o := testRun(size - len(verdict))
	return w.hook("posttool", "PostToolUseFailure", rig.Fields{
		"tool_name": "Bash", "tool_input": rig.Fields{"command": o.command},
		"error": "Exit code 1\n" + o.text + verdict,
	}, "--route", "mod").printing(footerFrom(size))
}

func (w *world) mcp(size int) process {
	return w.hook("posttool", "PostToolUse", rig.Fields{
		"tool_name": "mcp__tracker__list_issues", "tool_input": rig.Fields{},
		"tool_response": []rig.Fields{{"type": "text", "text": oneDocument(size).text}},
	}).printing(replaced)
}

func (w *world) gemini(size int) process {
	o := testRun(size)
	return w.hook("posttool", "AfterTool", rig.Fields{
		"transcript_path": filepath.Join(w.home, "chats", "s.jsonl"),
		"tool_name":       "run_shell_command", "tool_input": rig.Fields{"command": o.command},
		"tool_response": rig.Fields{"llmContent": "<untrusted_context>\nOutput: " + o.text + "\n</untrusted_context>"},
	}, "--agent", "gemini").printing("hk-")
}

func (w *world) copilot(size int) process {
	o := testRun(size)
	return w.hook("posttool", "postToolUse", rig.Fields{
		"toolName": "bash", "toolArgs": rig.Fields{"command": o.command},
		"toolResult": rig.Fields{"textResultForLlm": o.text + "\n<shellId: 1 completed with exit code 0>"},
	}, "--agent", "copilot").printing("hk-")
}

func (w *world) openCode(size int) process {
	o := testRun(size)
	return w.hook("posttool", "tool.execute.after", rig.Fields{
		"tool": "bash", "sessionID": session, "directory": w.project,
		"args": rig.Fields{"command": o.command}, "output": o.text, "exit": 0,
	}, "--agent", "opencode").printing(footerFrom(size))
}

// prefixed runs a command as the client does under the shell prefix, less the time that it takes without.
func (w *world) prefixed(command string) process {
	script := "true && eval '" + command + "' < /dev/null && pwd -P >| cwd"
	prefix := filepath.Join(w.paths.Claude.Dir, "hooks", shellprefix.FileName)
	return process{argv: []string{prefix, script}, without: []string{"/bin/bash", "-c", script}}
}
