package gemini

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookctl/internal/private"
	"hookctl/internal/strs"
)

// checkReadTool fails if a file in one of the client's folders may take read_file from an agent that has the shell.
// Our reply would then lose the output. No event says which tools the caller has, so a doubt is enough.
func checkReadTool(folders ...string) error {
	const maxSize = 1 << 20
	for _, folder := range folders {
		check := func(takesAway func(text string) bool, path string) error {
			if text, _ := private.Read(path, maxSize); takesAway(text) {
				return fmt.Errorf("output stays unfiltered, since %s may take %s away", path, readTool)
			}
			return nil
		}
		err := check(settingsTakeAway, filepath.Join(folder, "settings.json"))
		for _, path := range filesIn(filepath.Join(folder, "agents")) {
			err = cmp.Or(err, check(subagentLacks, path))
		}
		for _, path := range filesIn(filepath.Join(folder, "policies")) {
			err = cmp.Or(err, check(policyTakesAway, path))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func filesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}

func namesReadTool(text string) bool { return strs.Contains(text, readTool, "ReadFileTool") }

// settingsTakeAway looks at the text of tools.exclude and tools.core, since the file may hold comments.
func settingsTakeAway(settings string) bool {
	_, tools, _ := strings.Cut(settings, `"tools"`)
	list := func(key string) (text string, found bool) {
		_, rest, found := strings.Cut(tools, key)
		text, _, _ = strings.Cut(rest, "]")
		return text, found
	}
	excluded, _ := list(`"exclude"`)
	allowed, limited := list(`"core"`)
	return namesReadTool(excluded) || limited && !namesReadTool(allowed)
}

// subagentLacks looks at the front matter, which lists the tools of a subagent that does not get them all.
func subagentLacks(definition string) bool {
	frontMatter, _, _ := strings.Cut(definition, "\n---")
	return strings.Contains(frontMatter, shellTool) && !namesReadTool(frontMatter)
}

// policyTakesAway passes over a rule for certain arguments, which is about the user's own files.
func policyTakesAway(policy string) bool {
	return slices.ContainsFunc(strings.Split(policy, "[[rule]]")[1:], func(rule string) bool {
		coversRead := namesReadTool(rule) || strs.Contains(rule, `"*"`, `'*'`) && !strings.Contains(rule, "mcpName")
		return coversRead && strs.Contains(rule, "deny", "ask_user") && !strings.Contains(rule, "argsPattern")
	})
}
