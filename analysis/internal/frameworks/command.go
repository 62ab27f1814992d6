package frameworks

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// Narrowing is a command that should run only some tests. It is a guess until a run has shown that it does.
type Narrowing struct {
	Command string
	// Again runs the same tests on what Command has built.
	Again string
}

// Narrow returns ways to rewrite the command that was read, so that it runs only some failures, quickest first.
// Exists reports whether a path names something in the project.
func (r Reading) Narrow(command string, failures []Failure, exists func(path string) bool) []Narrowing {
	var steps []step
	for text := range strings.SplitSeq(command, "&&") {
		steps = append(steps, step(strings.TrimSpace(text)))
	}
	if r.narrow == nil || len(failures) == 0 || Words(string(steps[len(steps)-1])) == nil {
		return nil
	}
	return r.narrow(steps, failures, exists)
}

// step is one of the commands that "&&" joins.
type step string

var literal = regexp.MustCompile(`^(?:[\pL\d_./:=,+@ \t-]|'[^'\n]*'|"[^"$\\\n` + "`" + `]*")*$`)

// Words splits a command as a shell would. It returns nil if the shell would do anything more.
func Words(command string) []string {
	if !literal.MatchString(command) {
		return nil
	}
	words, _ := shellwords.Parse(command) // its quotes are closed
	if len(words) == 0 {
		return nil
	}
	return words
}

// runs reports whether one of the step's words names one of some programs.
func (s step) runs(programs ...string) bool {
	return slices.ContainsFunc(Words(string(s)), func(word string) bool {
		name := path.Base(word)
		return slices.Contains(programs, strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".bat"))
	})
}

// with returns the step with more arguments.
func (s step) with(words ...string) step {
	for _, word := range words {
		s += step(" " + quoted(word))
	}
	return s
}

// without returns the step less the arguments that a function picks, which is also given the word before each.
func (s step) without(picks func(before, word string) bool) step {
	words := Words(string(s))
	kept := step(quoted(words[0]))
	for i, word := range words[1:] {
		if !picks(words[i], word) {
			kept = kept.with(word)
		}
	}
	return kept
}

var (
	bare = regexp.MustCompile(`^[\w./:=,+@-]+$`)
	// unquotable matches what sh or cmd.exe would read even between double quotes.
	unquotable = regexp.MustCompile(`["$\\%!\n` + "`]")
	assignment = regexp.MustCompile(`^\w+=`)
)

// quoted prefers double quotes, which cmd.exe reads too.
func quoted(word string) string {
	switch name := assignment.FindString(word); {
	case bare.MatchString(word):
		return word
	case name != "":
		return name + quoted(word[len(name):])
	case unquotable.MatchString(word):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return `"` + word + `"`
}

func joined(steps []step) string {
	texts := make([]string, len(steps))
	for i, s := range steps {
		texts[i] = string(s)
	}
	return strings.Join(texts, " && ")
}

// endingIn returns the one narrowing in which another step takes the place of the last.
func endingIn(steps []step, last step) []Narrowing {
	command := joined(append(slices.Clone(steps[:len(steps)-1]), last))
	return []Narrowing{{Command: command, Again: command}}
}
