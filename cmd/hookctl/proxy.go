package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/hook/errlog"
	"hookctl/pkg/proxy"
	"hookctl/pkg/runner"
)

func proxyVerb() *cli.Command {
	return &cli.Command{
		Name:      "proxy",
		Usage:     "route requests to other models and shorten prompts, in a local gateway",
		ArgsUsage: "[--] " + wrapsCommand,
		Description: "With a command, serves on a free port while it runs. Without one, serves until stopped.\n" +
			"Routes are set in config.toml. It is for API keys; the hooks do not need it.\n\n" +
			"Example:\n  hookctl proxy -- claude",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "listen", Value: "127.0.0.1:8081", Usage: "the loopback `ADDRESS` to serve on"},
			&cli.StringFlag{
				Name: "upstream", Usage: "the base `URL` of the default back end",
				DefaultText: "$ANTHROPIC_BASE_URL, or " + proxy.DefaultUpstream,
			},
		},
		Subcommands: []*cli.Command{proxyExplainVerb()},
		Action:      withPaths(runProxy),
	}
}

func runProxy(c *cli.Context, paths config.Paths) error {
	settings, err := paths.LoadProxy()
	if err != nil {
		return err
	}
	address, faults := c.String("listen"), log.New(c.App.ErrWriter, "hookctl: ", 0)
	if c.Args().Present() {
		faults = log.New(proxyErrlog(paths.State), "", 0) // The command owns the screen.
		if !c.IsSet("listen") {
			address = "127.0.0.1:0"
		}
	}
	listener, err := proxy.Listen(address)
	if err != nil {
		return withHint(err, "Choose another with --listen, such as 127.0.0.1:8082.")
	}
	defer listener.Close()
	upstream := cmp.Or(c.String("upstream"), proxy.ImpliedUpstream(listener, os.Getenv("ANTHROPIC_BASE_URL")))
	keys := map[string]string{}
	for _, backend := range settings.Backend {
		keys[backend.KeyEnv] = os.Getenv(backend.KeyEnv)
	}
	gateway, err := proxy.New(proxy.Options{
		Listener: listener, Upstream: upstream, Config: settings, StateDir: paths.State, Keys: keys, Log: faults,
	})
	if err != nil {
		return err
	}
	showNotice(c, gateway.Notice())
	env := gateway.ClientEnv(os.Getenv("ENABLE_TOOL_SEARCH"))
	if c.Args().Present() {
		return proxyForCommand(c, gateway, env)
	}
	fmt.Fprintf(c.App.ErrWriter, "Forwarding to %s until Ctrl-C. Where you start the client, run:\n", upstream)
	return proxyUntilStopped(c, gateway, env)
}

// showNotice leaves time to read it before a client covers the terminal, unless the user has chosen a mode.
func showNotice(c *cli.Context, notice string) {
	fmt.Fprint(c.App.ErrWriter, notice)
	choseMode := strings.Contains(strings.Join(c.Args().Slice(), " "), "--permission-mode")
	willBeCovered := c.Args().Present() && isTerminal(os.Stderr)
	if notice != "" && willBeCovered && !choseMode {
		time.Sleep(3 * time.Second)
	}
}

func proxyUntilStopped(c *cli.Context, gateway *proxy.Proxy, env map[string]string) error {
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends open streams too.
	format := "export %s=%s\n"
	if runtime.GOOS == "windows" {
		format = "$env:%s='%s'\n"
	}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		fmt.Fprintf(c.App.Writer, format, name, env[name])
	}
	return gateway.Serve(ctx)
}

// proxyForCommand serves while a command runs, and exits as it did.
func proxyForCommand(c *cli.Context, gateway *proxy.Proxy, env map[string]string) error {
	for name, value := range env {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(c.Context)
	served := make(chan error)
	go func() { served <- gateway.Serve(ctx) }()
	exitCode, err := runner.Run(runner.Request{Args: c.Args().Slice(), Raw: true})
	stop()
	if err = errors.Join(err, <-served); err != nil {
		return cli.Exit(err, max(exitCode, 1))
	}
	return cli.Exit("", exitCode)
}

// proxyErrlog writes to the errors in a state folder, which `hookctl status` shows.
type proxyErrlog string

func (stateDir proxyErrlog) Write(line []byte) (int, error) {
	errlog.Record(string(stateDir), "proxy", errors.New(string(line)))
	return len(line), nil
}
