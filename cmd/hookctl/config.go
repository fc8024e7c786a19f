package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/install"
	"hookctl/pkg/install/doctor"
	"hookctl/pkg/install/edit"
)

func configVerb() *cli.Command {
	return &cli.Command{
		Name:        "config",
		Usage:       "print the effective settings, and where each comes from",
		Description: "Examples:\n  hookctl config\n  hookctl config init",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      withInstaller(printConfig),
		Subcommands: []*cli.Command{{
			Name:        "init",
			Usage:       "write a commented config.toml, if there is none",
			Description: "Example:\n  hookctl config init",
			Action:      withPaths(initConfig),
		}, {
			Name:      "set",
			Usage:     "change one setting in config.toml, and keep the rest as it is",
			ArgsUsage: "KEY VALUE",
			Description: `Examples:
  hookctl config set compact.after_idle 30m
  hookctl config set "command.git log.mode" lossless
  hookctl config set memory.disabled_projects '["~/work/secret", "~/clients/*"]'`,
			Action: withPaths(setConfig),
		}},
	}
}

func setConfig(c *cli.Context, paths config.Paths) error {
	if c.NArg() != 2 {
		return usageErrorf(c, "give one key and one value")
	}
	var setting config.Setting
	_, err := edit.Editor{StateDir: paths.State}.Edit(paths.File(), func(old edit.Content) (edit.Content, error) {
		text, now, err := paths.Set(old.Text, c.Args().Get(0), c.Args().Get(1))
		setting = now
		return edit.Content{Text: text, Exists: true}, err
	})
	if err != nil {
		return withHint(err, "Nothing was changed. `hookctl config` lists the keys.")
	}
	fmt.Fprintf(c.App.Writer, "%s:%d: %s = %s\n", paths.File(), setting.Line, setting.Key, setting.Value)
	// Not an error: a back end and its routes are set one key at a time.
	if _, err := paths.LoadProxy(); err != nil {
		fmt.Fprintln(c.App.ErrWriter, "hookctl: the proxy will not start yet:", err)
	}
	return nil
}

type effectiveSetting struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
	// Ignored marks a setting that a project's file may not make.
	Ignored bool `json:"ignored,omitempty"`
}

func settingFrom(path string, setting config.Setting) effectiveSetting {
	return effectiveSetting{Key: setting.Key, Value: setting.Value, Source: fmt.Sprintf("%s:%d", path, setting.Line)}
}

func printConfig(c *cli.Context, in install.Installer) error {
	if state := doctor.CheckConfig(in); state.Error != "" {
		return withHint(errors.New(state.Error), "Until this is mended, "+state.Effect+".")
	}
	paths := in.Paths
	file, unreadable := edit.Read(paths.File())
	shared, err := config.LoadProject(in.Project)
	if err = errors.Join(unreadable, err); err != nil {
		return err
	}
	all := userSettings(paths.File(), file.Text)
	for _, setting := range config.List(shared.Text) {
		row := settingFrom(shared.Path, setting)
		row.Ignored = shared.Ignores(setting)
		all = append(all, row)
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, all)
	}
	table := newTable(c.App.Writer)
	for _, setting := range all {
		if setting.Ignored {
			setting.Source += " (ignored: a project can only make the filter keep more)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", plain(setting.Key), plain(setting.Value), setting.Source)
	}
	if !file.Exists {
		fmt.Fprintf(table, "\nThere is no %s. `hookctl config init` writes one.\n", paths.File())
	}
	return table.Flush()
}

// userSettings are the defaults, with those that the user's file sets replaced, and then its other keys.
func userSettings(path, text string) (all []effectiveSetting) {
	for _, setting := range defaultSettings() {
		all = append(all, effectiveSetting{Key: setting.Key, Value: setting.Value, Source: "default"})
	}
	defaults := len(all)
	for _, setting := range config.List(text) {
		hasKey := func(e effectiveSetting) bool { return e.Key == setting.Key }
		if i := slices.IndexFunc(all[:defaults], hasKey); i >= 0 {
			all[i] = settingFrom(path, setting)
		} else {
			all = append(all, settingFrom(path, setting))
		}
	}
	return all
}
