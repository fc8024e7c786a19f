package e2e

import (
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

const handBack = `export function register(on) { on('session.compact', ($, e) => ({ messages: e.messages })) }`

var compactionTime = regexp.MustCompile(`"compactMetadata":\{[^}]*"durationMs":(\d+)`)

// BenchmarkCompactionInTheClient reports the median of the client's own durationMs for
// 200,000 tokens of reads: with a mod that hands the messages straight back, with our
// mod alone, and with our hooks too, which write the memory file.
func BenchmarkCompactionInTheClient(b *testing.B) {
	c := rig.NewClaude(b)
	c.Model.Script(readsOfGoSource(c, 200, 3000)...)
	c.Prompt("Study these files.")
	transcripts, err := filepath.Glob(filepath.Join(c.Home, ".claude/projects/*/*.jsonl"))
	rig.Must(b, err)
	path, original := transcripts[0], c.Read(transcripts[0])
	c.Hookctl("install", "--enable")
	register := filepath.Join(c.Home, ".claude/skills/hookctl/hooks/register.ts")
	ourMod, ourHooks := c.Read(register), c.Read(c.SettingsFile())
	setups := []struct {
		unit, mod, settings string
		times               []float64
	}{{"handed-back-ms", handBack, "{}", nil}, {"mod-ms", ourMod, "{}", nil}, {"installed-ms", ourMod, ourHooks, nil}}

	for b.Loop() {
		for i, setup := range setups {
			rig.Must(b, os.RemoveAll(strings.TrimSuffix(path, ".jsonl")))
			c.Write(path, original)
			c.Write(register, setup.mod)
			c.Write(c.SettingsFile(), setup.settings)
			c.Prompt("/compact", "--continue")
			match := compactionTime.FindStringSubmatch(c.Read(path))
			if match == nil || c.Model.Summaries() > 0 {
				b.Fatalf("%s: no compaction by the mod", setup.unit)
			}
			milliseconds, _ := strconv.ParseFloat(match[1], 64)
			setups[i].times = append(setups[i].times, milliseconds)
		}
	}
	for _, setup := range setups {
		b.ReportMetric(slices.Sorted(slices.Values(setup.times))[len(setup.times)/2], setup.unit)
	}
	b.Log(c.Hookctl("stats"))
}

// readsOfGoSource are steps that each read the start of one file of the Go distribution.
func readsOfGoSource(c *rig.Claude, count, size int) (steps []rig.Step) {
	sources, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src/net/*.go"))
	more, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src/runtime/*.go"))
	rig.Must(c.T, err)
	for _, source := range append(sources, more...) {
		if text := c.Read(source); len(text) > size && len(steps) < count {
			path := filepath.Join(c.Project, strconv.Itoa(len(steps))+filepath.Base(source))
			c.Write(path, text[:strings.LastIndexByte(text[:size], '\n')])
			steps = append(steps, rig.Read(path))
		}
	}
	return steps
}
