package main

import "hookctl/internal/rig"

// verbRows are the verbs whose time depends little on their input.
func verbRows() (rows []row) {
	// Each verb, and the one that undoes it between rounds.
	for _, pair := range [][2]string{
		{"--version"}, {"demo"}, {"install", "uninstall"}, {"uninstall", "install"}, {"restore"},
		{"enable", "disable"}, {"status"}, {"doctor"}, {"completion bash"},
		{"config"}, {"config set compact.at_tokens 500000", "config set compact.at_tokens 0"},
		{"rules install codex", "rules remove codex"}, {"stats"}, {"last"},
		{"remember tabs", "memory clear " + session + " --force"}, {"forget tabs", "remember --project tabs"},
		{"memory list"}, {"memory show"},
	} {
		rows = append(rows, timed("hookctl "+pair[0], 0, target{}, func(w *world) process {
			p := w.used().hookctl(pair[0])
			if pair[1] != "" {
				p.before = func() { w.do(w.hookctl(pair[1])) }
			}
			return p
		}))
	}
	for _, verb := range []string{"stats", "last", "memory list"} {
		rows = append(rows, timed("hookctl "+verb+", old installation", 0, target{}, func(w *world) process {
			return w.age().used().hookctl(verb)
		}))
	}
	return append(rows,
		timed("/hookctl", 0, target{}, func(w *world) process { return w.used().slash() }),
		timed("/hookctl, old installation", 0, target{}, func(w *world) process { return w.age().used().slash() }))
}

// used gives the conversation a memory file and a cut.
func (w *world) used() *world {
	w.remember(100e3)
	w.do(w.posttool("Bash", testRun(usual)).printing(replaced))
	return w
}

func (w *world) slash() process {
	return w.hook("hookctl", "ModCommand", rig.Fields{"args": ""}, "slash").printing("Latest cuts")
}
