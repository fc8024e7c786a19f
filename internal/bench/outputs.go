package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// output is what a command printed.
type output struct{ command, text string }

// shape makes an output of about that many bytes.
type shape func(size int) output

var goSource = sync.OnceValue(func() string {
	root, _ := exec.Command("go", "env", "GOROOT").Output()
	return filepath.Join(strings.TrimSpace(string(root)), "src")
})

// These are what real tools print on the Go distribution. Every developer has
// that, and no rule of the filter was fitted to it.
var (
	testRun  = recorded("go test -short -v encoding/xml net/url text/template path/filepath")
	search   = recorded("grep -rn ctx.Done .")
	packages = recorded("go list -json net/...")
	listing  = recorded("ls -lR .")
)

// recorded runs a command once, and cuts or repeats its output in whole lines.
func recorded(command string) shape {
	record := sync.OnceValue(func() string {
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = goSource()
		text, err := cmd.Output()
		if len(text) == 0 {
			log.Fatalf("bench: %s: %v", command, err)
		}
		return string(text)
	})
	return func(size int) output {
		text := strings.Repeat(record(), size/len(record())+1)[:size]
		return output{command, text[:strings.LastIndexByte(text, '\n')]}
	}
}

// generated is an output of the pieces that a function spells. It gets each piece's number.
func generated(piece func(random *rand.Rand, number int) string) shape {
	return func(size int) output {
		var text strings.Builder
		random := rand.New(rand.NewPCG(1, 2))
		for number := 0; text.Len() < size; number++ {
			text.WriteString(piece(random, number))
		}
		return output{"./report", text.String()}
	}
}

var (
	oneLine       = generated(func(r *rand.Rand, _ int) string { return word(r) + " " })
	shortLines    = generated(func(r *rand.Rand, _ int) string { return fmt.Sprintln(1000 + r.IntN(9000)) })
	distinctLines = generated(func(r *rand.Rand, _ int) string {
		return fmt.Sprintln(word(r), word(r), word(r), word(r))
	})
	serverLog = generated(func(r *rand.Rand, number int) string {
		const line = "2026-03-01T10:%02d:%02d.%03dZ \x1b[32mINFO\x1b[0m GET /api/%s 200 %dms\n"
		return fmt.Sprintf(line, number/60_000%60, number/1000%60, number%1000, word(r), r.IntN(900))
	})
	compilerWarnings = generated(func(r *rand.Rand, number int) string {
		const warning = "src/%s.c:%d:9: warning: unused variable '%s' [-Wunused-variable]\n%5[2]d |     int %[3]s;\n" +
			"      |         ^\nsrc/util.h:7:1: note: in expansion of macro 'LOCAL'\n"
		return fmt.Sprintf(warning, word(r), 1+number%900, word(r))
	})
	records = generated(func(r *rand.Rand, number int) string {
		const record = "  {\n    \"id\": %d,\n    \"name\": %q,\n    \"open\": %t,\n" +
			"    \"tags\": [\n      %q\n    ]\n  },\n"
		return fmt.Sprintf(record, number, word(r), r.IntN(2) == 0, word(r))
	})
)

// oneDocument is a single array of records in indented JSON.
func oneDocument(size int) output {
	o := records(size)
	o.text = "[\n" + strings.TrimSuffix(o.text, ",\n") + "\n]"
	return o
}

func word(random *rand.Rand) string {
	letters := make([]byte, 3+random.IntN(8))
	for i := range letters {
		letters[i] = 'a' + byte(random.IntN(26))
	}
	return string(letters)
}
