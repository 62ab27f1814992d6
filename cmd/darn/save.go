package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"

	"github.com/mattn/go-shellwords"
	"golang.org/x/term"

	"darn/engines"
)

// saveExample keeps a run as an example. What a failed run printed is not kept, since it stops part of the way.
func saveExample(path string, run engines.Run) error {
	folder := engines.ExamplesFolder(path)
	finished := run.Stopped == "" && !run.Crashed
	stem, err := run.SaveExample(folder, finished)
	if err != nil {
		return err
	}
	search := fmt.Sprintf("'darn fix --tests %s %s'", folder, path)
	switch {
	case !finished:
		say("saved the input as %s.in. Put the right output in %[1]s.out if you know it; "+
			"%s looks for a patch either way", stem, search)
	case edit(stem + ".out"):
		say("saved the example as %s.in and %[1]s.out; %s looks for a patch that passes it", stem, search)
	default:
		say("saved the example as %s.in and %[1]s.out. If the output is wrong, correct %[1]s.out, and then run %s",
			stem, search)
	}
	return nil
}

// edit opens a file in the user's editor, and reports whether that went well. It needs a terminal.
func edit(path string) bool {
	command := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if command == "" || !term.IsTerminal(int(os.Stdin.Fd())) {
		return false
	}
	words := []string{command}
	if _, err := exec.LookPath(command); err != nil { // so it is not a bare path, which may have spaces
		words, err = shellwords.Parse(command)
		if err != nil || len(words) == 0 {
			say("cannot make sense of the editor %q", command)
			return false
		}
	}
	say("correct the output in %s, if it is wrong, and close the editor", path)
	editor := exec.Command(words[0], append(words[1:], path)...)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := editor.Run(); err != nil {
		say("the editor failed: %v", err)
		return false
	}
	return true
}
