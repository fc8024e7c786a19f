package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

const (
	lastAnswer  = "The answer is 42."
	earlyNotice = "with no summary. Turn off: hookctl config set"
)

var stampedYear = regexp.MustCompile(`"timestamp":"\d{4}`)

// coldAndLarge is the usage of a reply that cached nothing.
var coldAndLarge = rig.Usage{Input: 150_000, Output: 5}

// resting is a conversation whose one turn ends with the given usage. Its log lists
// the events that the mod has sent to precompact, each once it has been answered.
func resting(t *testing.T, config string, usage rig.Usage) (c *rig.Claude, log string) {
	t.Helper()
	c = withCompaction(t)
	c.Write(c.ConfigFile(), "[compact]\n"+config+"\n")
	c.Model.Script(rig.Parallel(readFiles(c, 0, 11)...), rig.Step{Text: lastAnswer, Usage: usage})
	log = filepath.Join(c.Root, "spy.log")
	c.Write(log, "")
	script := "event=$(cat)\nreply=$(printf %s \"$event\" | " + rig.Bin("precompact") + ")\n" +
		"printf '%.600s -> %.100s\\n' \"$event\" \"$reply\" >>" + log + "\nprintf %s \"$reply\"\n"
	replacePrecompact(c, script)
	return c, log
}

func awaitEvent(c *rig.Claude, log, part string) {
	c.T.Helper()
	rig.Eventually(c.T, part+" in the mod's events", func() bool { return strings.Contains(c.Read(log), part) })
}

// mustBeWhole sends one more prompt, and checks that the model still reads everything.
func mustBeWhole(t *testing.T, c *rig.Claude, screen *rig.Screen) {
	t.Helper()
	c.Model.Script(rig.Step{Text: "You are welcome."})
	screen.Say("Thanks.", "You are welcome.")
	rig.Contains(t, c.Model.LastRequest().Text(), "«0.50»")
	rig.Lacks(t, c.Model.LastRequest().Text(), preface, "/compact")
	if c.Model.Summaries() != 0 {
		t.Error("the client wrote a summary")
	}
}

func TestAnIdleConversationIsCompactedWithNoRequest(t *testing.T) {
	for name, config := range map[string]string{"after_idle": `after_idle = "2s"`, "at_tokens": "at_tokens = 120000"} {
		t.Run(name, func(t *testing.T) {
			usage := coldAndLarge
			if name == "at_tokens" {
				usage = rig.Usage{Input: 5, CacheWrite: 150_000, Output: 5} // A warm cache is no reason to wait.
			}
			c, _ := resting(t, config, usage)
			screen := c.Screen()
			screen.Say("Read them all.", lastAnswer)
			before := c.Model.LastRequest().Text()
			screen.Wait(lastAnswer, earlyNotice+" compact."+name+" 0")
			if count := len(c.Model.Requests()); count != 2 {
				t.Errorf("the model had %d requests", count)
			}
			c.Model.Script(rig.Step{Text: "You are welcome."})
			screen.Say("Thanks.", "You are welcome.")
			if after := mustBeCompacted(t, c); len(after) > len(before)/2 {
				t.Errorf("%d bytes became %d", len(before), len(after))
			}
			rig.Contains(t, c.Hookctl("stats"), "1 of them early")
			rig.Lacks(t, c.Hookctl("memory", "show"), "(hookctl:")
		})
	}
}

func TestAColdConversationIsCompactedWhenItIsResumed(t *testing.T) {
	c, _ := resting(t, "", coldAndLarge)
	c.Prompt("Read them all.")
	transcripts, err := filepath.Glob(filepath.Join(c.Home, ".claude/projects/*/*.jsonl"))
	rig.Must(t, err)
	c.Write(transcripts[0], stampedYear.ReplaceAllString(c.Read(transcripts[0]), `"timestamp":"2020`))
	session := strings.TrimSuffix(filepath.Base(transcripts[0]), ".jsonl")
	c.Screen("--resume", session).Wait(lastAnswer, earlyNotice)
	if count := len(c.Model.Requests()); count != 2 || c.Model.Summaries() != 0 {
		t.Errorf("the model had %d requests, and wrote %d summaries", count, c.Model.Summaries())
	}
}

func TestEarlyCompactionLeavesThingsAlone(t *testing.T) {
	const soon = `after_idle = "1ms"`
	for name, rest := range map[string]struct {
		config string
		usage  rig.Usage
		// answer is the end of the event after which the mod does no more.
		answer string
	}{
		"warm cache":   {soon, rig.Usage{Input: 5, CacheWrite: 150_000, Output: 5}, `-> {"wait_ms":29`},
		"small":        {soon, rig.Usage{Input: 50_000, Output: 5}, "} -> \n"},
		"never":        {`after_idle = "0"`, coldAndLarge, "} -> \n"},
		"no budget":    {soon + "\nkeep_tokens = 50", coldAndLarge, "-> {}"},
		"saves little": {soon, rig.Usage{Input: 250_000, Output: 5}, "-> {}"},
	} {
		t.Run(name, func(t *testing.T) {
			c, log := resting(t, rest.config, rest.usage)
			screen := c.Screen()
			screen.Say("Read them all.", lastAnswer)
			awaitEvent(c, log, rest.answer)
			mustBeWhole(t, c, screen)
		})
	}
}

func TestEarlyCompactionWaitsForAHalfTypedPrompt(t *testing.T) {
	c, log := resting(t, `after_idle = "1ms"`, rig.Usage{})
	c.Model.Script(rig.Bash("until [ -e typed ]; do sleep 0.1; done"), rig.Step{Text: "Ready.", Usage: coldAndLarge})
	screen := c.Screen("--allowedTools", "Bash")
	screen.Say("Read them all.", lastAnswer)
	screen.Say("Wait a moment.", "until [ -e typed ]")
	screen.Type("and now plea")
	c.Write(filepath.Join(c.Project, "typed"), "")
	screen.Wait("Ready.")
	rig.Must(t, os.Truncate(log, 0))
	awaitEvent(c, log, `"status":"idle","typing":true`)
	rig.Lacks(t, c.Read(log), "ModCompact")
	screen.Wait("❯ and now plea")
	screen.Keys("C-u")
	screen.Wait(earlyNotice)
}

func TestEarlyCompactionNeverBecomesASummary(t *testing.T) {
	c, log := resting(t, `after_idle = "1ms"`, coldAndLarge)
	// The program goes missing at the worst moment: after it has told the mod to start.
	spy := filepath.Join(c.Root, "stand-in")
	c.Write(spy, c.Read(spy)+`case $event$reply in *ModPause*'"go"'*) grep -q ModCompact `+log+" && rm $0;; esac\n")
	screen := c.Screen()
	screen.Say("Read them all.", lastAnswer, "hookctl left the conversation as it is")
	// And it is still missing at the next pause.
	for _, answer := range []string{"You are welcome.", "Goodbye."} {
		c.Model.Script(rig.Step{Text: answer, Usage: coldAndLarge})
		screen.Say("Thanks again.", answer)
		screen.WaitIdle()
	}
	rig.Contains(t, c.Model.LastRequest().Text(), "«0.50»")
	if c.Model.Summaries() != 0 {
		t.Error("the client wrote a summary")
	}
}
