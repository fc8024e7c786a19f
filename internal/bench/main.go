// Bench times every program and verb as a whole process, and prints a Markdown table. Each is timed in turns with
// its baselines: an empty Go program, md5sum of the same bytes, and jq reading the same event or a bare proxy.
//
//	go run ./internal/bench -transcripts ~/.claude/projects
//	go run ./internal/bench -list
//	go run ./internal/bench -only 'compaction|recall' -cpu
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"hookctl/internal/rig"
)

type options struct {
	only                      *regexp.Regexp
	folders                   []string
	budget                    time.Duration
	list, targets, small, cpu bool
}

// row is one line of the table.
type row struct {
	name string
	// size is about how many bytes of input it takes, or 0.
	size    int
	target  target
	measure func(*world) (result, error)
}

// largeSize is where the rows start that -small leaves out.
const largeSize = 10e6

// timed is a row that times one process.
func timed(name string, size int, target target, prepare func(*world) process) row {
	return row{name, size, target, func(w *world) (result, error) { return w.measure(prepare(w)) }}
}

// label tells a row from those that differ only in size.
func (r row) label() string {
	if r.size == 0 {
		return r.name
	}
	return r.name + ", " + spellSize(int64(r.size))
}

func main() {
	o := options{only: regexp.MustCompile("")}
	flag.Func("only", "run the rows whose label matches `REGEXP`", func(pattern string) (err error) {
		o.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Func("transcripts", "build inputs from the real transcripts under `FOLDER`; may be repeated",
		func(folder string) error {
			o.folders = append(o.folders, folder)
			return nil
		})
	flag.DurationVar(&o.budget, "time", 700*time.Millisecond, "how long to repeat each row")
	flag.BoolVar(&o.list, "list", false, "print the rows' labels, and run none")
	flag.BoolVar(&o.targets, "targets", false, "run only the rows that have a target")
	flag.BoolVar(&o.small, "small", false, "leave out the inputs of 10 MB and more")
	flag.BoolVar(&o.cpu, "cpu", false, "count a process's CPU time, which a busy machine disturbs less than wall time")
	flag.Parse()
	log.SetFlags(0)
	if err := run(o); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (o options) rows() []row {
	all := slices.Concat(compactionRows(), filterRows(), routeRows(), memoryRows(), historyRows(),
		verbRows(), proxyRows())
	return slices.DeleteFunc(all, func(r row) bool {
		tooLarge := o.small && r.size >= largeSize
		aimless := o.targets && r.target == target{}
		return tooLarge || aimless || !o.only.MatchString(r.label())
	})
}

func run(o options) error {
	rows := o.rows()
	if len(rows) == 0 {
		return errors.New("no row matches; -list shows their labels")
	}
	if o.list {
		for _, row := range rows {
			fmt.Println(row.label())
		}
		return nil
	}
	root, err := os.MkdirTemp("", "hookctl-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	bin := filepath.Join(root, "bin")
	if err := rig.Build(bin, "hookctl/cmd/...", "hookctl/internal/bench/..."); err != nil {
		return err
	}
	corpus, err := loadCorpus(o.folders)
	if err != nil {
		return err
	}
	fmt.Printf("Conversations are made from %s.\n\n%s\n", corpus.origin, tableHead)
	var failures error
	for _, row := range rows {
		w := newWorld(root, bin, corpus, o)
		result, err := row.measure(w)
		if err = errors.Join(w.err, err, os.RemoveAll(w.home)); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", row.label(), err))
			fmt.Printf("| %s | | | | | | | **failed** |\n", row.label())
			continue
		}
		fmt.Printf("| %s | %s | %s |\n", row.name, result, row.target.judge(result))
	}
	return failures
}
