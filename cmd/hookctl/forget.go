package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/internal/prose"
	"hookctl/pkg/config"
)

func forgetVerb() *cli.Command {
	return &cli.Command{
		Name:      "forget",
		Usage:     "remove a note of the repository or of a conversation",
		ArgsUsage: "NUMBER | WORDS...",
		Description: "Give the number that `hookctl memory list` shows, or words that only one note has.\n" +
			"Inside a conversation, or with --session, words are looked for in its own notes too.\n\n" +
			"Example:\n  hookctl forget pnpm",
		Flags:  []cli.Flag{sessionFlag(), switchFlag("project", "look only at the repository's notes")},
		Action: withPaths(forget),
	}
}

func forget(c *cli.Context, paths config.Paths) error {
	words := prose.Line(strings.Join(c.Args().Slice(), " "))
	if words == "" {
		return usageErrorf(c, "there is nothing to forget: give a note's number, or some of its words")
	}
	project, conversation, err := notesTarget(c, paths)
	if err != nil {
		return err
	}
	shared, err := project.Notes().Read()
	if err != nil {
		return err
	}
	var own []string
	if conversation != nil {
		own = conversation.StoredNotes()
	}
	note, err := chooseNote(words, shared, own)
	if err != nil {
		return err
	}
	isChosen := func(line string) bool { return noteText(line) == note }
	remove := func(notes []string) ([]string, error) { return slices.DeleteFunc(notes, isChosen), nil }
	if slices.ContainsFunc(shared, isChosen) {
		err = project.Notes().Update(remove)
	}
	if slices.ContainsFunc(own, isChosen) {
		err = errors.Join(err, conversation.Annotate(remove))
	}
	if err == nil {
		fmt.Fprintf(c.App.Writer, "Forgot:\n- %s\n", note)
	}
	return withSandboxHint(err, paths)
}

func noteText(line string) string {
	text, _ := prose.CutBullet(prose.Line(line))
	return text
}

// chooseNote takes a number from the repository's list, a whole note, or words that one note alone has.
func chooseNote(words string, shared, own []string) (string, error) {
	const hint = "`hookctl memory list` shows the repository's notes, and `hookctl memory show` a conversation's."
	if number, err := strconv.Atoi(words); err == nil {
		if number < 1 || number > len(shared) {
			return "", withHint(fmt.Errorf("the repository has no note number %d", number), hint)
		}
		return noteText(shared[number-1]), nil
	}
	var matches []string
	for _, line := range slices.Concat(shared, own) {
		text := noteText(line)
		if text == words {
			return text, nil
		}
		if strings.Contains(strings.ToLower(text), strings.ToLower(words)) && !slices.Contains(matches, text) {
			matches = append(matches, text)
		}
	}
	switch len(matches) {
	case 0:
		return "", withHint(fmt.Errorf("no note has the words %q", words), hint)
	case 1:
		return matches[0], nil
	}
	return "", withHint(fmt.Errorf("%d notes have the words %q, so none was removed", len(matches), words),
		"Give more words of one:\n- "+strings.Join(matches, "\n- "))
}
