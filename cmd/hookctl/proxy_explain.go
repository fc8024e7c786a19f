package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/proxy"
	"hookctl/pkg/proxy/route"
	"hookctl/pkg/proxy/wire"
)

func proxyExplainVerb() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show where a request would go, and why",
		ArgsUsage: "REQUEST.json",
		Description: "The file is the body of a request to /v1/messages; - is stdin. Nothing is sent or pinned.\n\n" +
			"Example:\n  hookctl proxy explain request.json --agent-type Explore",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "agent-type", Usage: "take it for the request of a subagent of this `TYPE`"},
			&cli.StringFlag{Name: "session", Usage: "apply what is pinned for the session with this `ID`"},
			jsonFlag(),
		},
		Action: withPaths(explainRequest),
	}
}

type routeExplanation struct {
	Route   string      `json:"route"`
	Backend string      `json:"backend"`
	Model   string      `json:"model"`
	Why     string      `json:"why"`
	Score   int         `json:"score"`
	Signals route.Score `json:"signals"`
	route.Changes
}

func explainRequest(c *cli.Context, paths config.Paths) error {
	if c.NArg() != 1 {
		return usageErrorf(c, "name one file that holds a request")
	}
	settings, err := paths.LoadProxy()
	if err != nil {
		return err
	}
	request, err := readRequest(c.Args().First())
	if err != nil {
		return err
	}
	session := cmp.Or(c.String("session"), "explain")
	caller := route.Caller{Session: session, Class: "main", AgentType: c.String("agent-type")}
	if caller.AgentType != "" {
		caller.Agent, caller.Class = "explain", "subagent"
	}
	decision := route.New(settings, paths.State).Decide(caller, request)
	_, changes := decision.Body()
	explanation := routeExplanation{
		decision.Route, cmp.Or(decision.Target.Backend, config.DefaultBackend), decision.Model(), decision.Why,
		decision.Score.Total(), append(route.Score{}, decision.Score...), changes,
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, explanation)
	}
	return explanation.print(c.App.Writer)
}

func readRequest(path string) (*wire.Request, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	body, err := io.ReadAll(io.LimitReader(file, proxy.MaxBody+1))
	switch {
	case err != nil:
		return nil, err
	case len(body) > proxy.MaxBody:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, proxy.MaxBody>>20)
	case bytes.HasPrefix(body, []byte("\xff\xfe")) || bytes.HasPrefix(body, []byte("\xfe\xff")):
		return nil, fmt.Errorf("%s is UTF-16: save it as UTF-8", path)
	}
	request, err := wire.Parse(bytes.TrimPrefix(body, []byte("\ufeff")))
	if err != nil {
		return nil, withHint(fmt.Errorf("%s is not a request to the Messages API: %w", path, err),
			`The least is {"model": "...", "messages": [{"role": "user", "content": "..."}]}.`)
	}
	return request, nil
}

func (e routeExplanation) print(w io.Writer) error {
	table := newTable(w)
	fmt.Fprintf(table, "Route\t%s\nBack end\t%s\nModel\t%s\nWhy\t%s\n", e.Route, e.Backend, e.Model, e.Why)
	if e.Score > 0 {
		fmt.Fprintf(table, "Score\t%d (medium from %d, complex from %d)\n",
			e.Score, route.MediumFrom, route.ComplexFrom)
	}
	for _, signal := range e.Signals {
		fmt.Fprintf(table, "\t+%d %s: %s\n", signal.Points, signal.Name, signal.Found)
	}
	if e.Terse {
		fmt.Fprintf(table, "Terse\t%d bytes fewer\n", e.TerseBytes)
	}
	if e.ThinkingRemoved > 0 {
		fmt.Fprintf(table, "Thinking\t%d left out, from other back ends\n", e.ThinkingRemoved)
	}
	return table.Flush()
}
