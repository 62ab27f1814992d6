package testrun

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// Many candidates share one build: each function that any of them changes gets a copy of its body for each,
// and a variable of the environment chooses among the copies.

// variant is a candidate that stays inside one function's body.
type variant struct {
	index int // among the candidates
	body  analysis.Span
	edits analysis.Edits
}

// bodies returns the outermost functions' bodies, with their braces.
func bodies(file *syntax.File, chooser *runner.Chooser) (spans []analysis.Span, err error) {
	root, err := file.Tree()
	for function := range root.All("function") {
		body := function.Get("body")
		if body != nil && function.Within("function") == nil && !body.Has(chooser.Uncopyable...) {
			spans = append(spans, body.Span)
		}
	}
	return spans, err
}

// merged returns one program that holds every variant, and the lines of each, from 1.
func merged(file *syntax.File, chooser *runner.Chooser, variants []variant) (string, []analysis.Span) {
	plain := string(file.Lines.Plain())
	var out strings.Builder
	line, at := 1, 0
	lines := make([]analysis.Span, len(variants))
	write := func(text string) {
		out.WriteString(text)
		line += strings.Count(text, "\n")
	}
	write(chooser.Before)
	for i, v := range variants { // which are in the order of the text
		if v.body.Start >= at {
			write(plain[at:v.body.Start] + "{\n")
			at = v.body.End
		}
		changed := v.edits.Apply(plain)
		lines[i].Start = line
		body := changed[v.body.Start : v.body.End+len(changed)-len(plain)]
		write(fmt.Sprintf("if (%s == %d) %s else\n", chooser.Choice, v.index, body))
		lines[i].End = line
		if i+1 == len(variants) || variants[i+1].body != v.body {
			write(plain[v.body.Start:v.body.End] + "}")
		}
	}
	write(plain[at:] + chooser.After)
	return out.String(), lines
}

// prove has the test command build a merged program, so that a command that builds only what has changed need not
// build again. If its warnings are errors, or it hides the environment from the program, merging is given up.
func (s *Suite) prove(ctx context.Context, w *workspace) (output string, built bool, err error) {
	const name = "darn-proof"
	if s.unmergeable.Load() {
		return "", false, nil
	}
	if err := w.Temp.RemoveAll(name); err != nil {
		return "", false, err
	}
	result, err := w.execute(ctx, example{}, allowing(s.patience), runner.ProofVariable+"="+w.tempPath(name))
	if _, missing := w.Temp.Stat(name); missing == nil {
		s.proven.Store(true)
		return "", true, err
	}
	if !s.proven.Load() && s.failedProofs.Add(1) > maxWorkers/2 {
		s.unmergeable.Store(true)
	}
	return result.Output + result.Errors, false, err
}

var errorLine = regexp.MustCompile(`(?m):(\d+)(?::\d+)?: error:(.*)`)

// cascading matches an error after which a compiler has lost its place, and blames all that follows.
var cascading = regexp.MustCompile(`\belse\b|illegal start|expected .{1,3}}|expected identifier|<identifier> expected`)

// withoutErrors returns the variants in whose lines the compiler found no error.
func withoutErrors(variants []variant, lines []analysis.Span, output string) (kept []variant) {
	matches := errorLine.FindAllStringSubmatch(output, -1)
	last := slices.IndexFunc(matches, func(match []string) bool { return cascading.MatchString(match[2]) })
	if last >= 0 {
		matches = matches[:last+1]
	}
	for i, v := range variants {
		if !slices.ContainsFunc(matches, func(match []string) bool {
			n, _ := strconv.Atoi(match[1])
			return lines[i].Start <= n && n < lines[i].End
		}) {
			kept = append(kept, v)
		}
	}
	return kept
}
