package testrun

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Many candidates share one build: each function that any of them changes gets a copy of its body for each,
// and a variable of the environment chooses among the copies.

// With the second variable set, the program makes that file and ends, which proves that the merged text was built.
const choiceVariable, proofVariable = "DARN_CHOICE", "DARN_PROOF"

// choosers go before and after the program.
var choosers = map[*syntax.Language]struct{ before, after, choice string }{
	syntax.C: {"static int darn_choice;\n", `
char *getenv(const char *);
int atoi(const char *);
int creat(const char *, unsigned);
void _Exit(int);
__attribute__((constructor)) static void darn_choose(void) {
	if (getenv("` + proofVariable + `")) _Exit(1 + (creat(getenv("` + proofVariable + `"), 0600) < 0));
	darn_choice = atoi(getenv("` + choiceVariable + `"));
}
`, "darn_choice"},
	syntax.Java: {"", `
class DarnChoice {
	static final int made = choose(System.getenv("` + proofVariable + `"));
	static int choose(String proof) {
		if (proof != null) Runtime.getRuntime().halt(new java.io.File(proof).mkdir() ? 1 : 2);
		return Integer.parseInt(System.getenv("` + choiceVariable + `"));
	}
}
`, "DarnChoice.made"},
}

// variant is a candidate that stays inside one function's body.
type variant struct {
	index int // among the candidates
	body  analysis.Span
	edits analysis.Edits
}

// bodies returns the outermost functions' bodies, with their braces.
func bodies(file *syntax.File) (spans []analysis.Span, err error) {
	root, err := file.Tree()
	for function := range root.All("function") {
		if body := function.Get("body"); body != nil && function.Within("function") == nil && !body.Has("explicit_constructor_invocation", "labeled_statement") {
			spans = append(spans, body.Span)
		}
	}
	return spans, err
}

// merged returns one program that holds every variant, and the lines of each, from 1.
func merged(file *syntax.File, variants []variant) (string, []analysis.Span) {
	chooser, plain := choosers[file.Language], string(file.Lines.Plain())
	var out strings.Builder
	line, at, lines := 1, 0, make([]analysis.Span, len(variants))
	write := func(text string) {
		out.WriteString(text)
		line += strings.Count(text, "\n")
	}
	write(chooser.before)
	for i, v := range variants { // which are in the order of the text
		if v.body.Start >= at {
			write(plain[at:v.body.Start] + "{\n")
			at = v.body.End
		}
		changed := v.edits.Apply(plain)
		lines[i].Start = line
		write(fmt.Sprintf("if (%s == %d) %s else\n", chooser.choice, v.index, changed[v.body.Start:v.body.End+len(changed)-len(plain)]))
		if lines[i].End = line; i+1 == len(variants) || variants[i+1].body != v.body {
			write(plain[v.body.Start:v.body.End] + "}")
		}
	}
	write(plain[at:] + chooser.after)
	return out.String(), lines
}

// prove has the test command build a merged program, so that a command that builds only what has changed need not
// build again. One whose warnings are errors, or that hides the environment from the program, gets no more.
func (s *Suite) prove(ctx context.Context, r *room) (said string, built bool, err error) {
	const name = "darn-proof"
	if s.unmergeable.Load() {
		return "", false, nil
	}
	if err := r.Temp.RemoveAll(name); err != nil {
		return "", false, err
	}
	result, err := r.execute(ctx, example{}, s.patience, proofVariable+"="+filepath.Join(r.Temp.Name(), name))
	if _, missing := r.Temp.Stat(name); missing == nil {
		s.proven.Store(true)
		return "", true, err
	}
	if !s.proven.Load() && s.doubts.Add(1) > maxWorkers/2 {
		s.unmergeable.Store(true)
	}
	return result.Output + result.Errors, false, err
}

var errorLine = regexp.MustCompile(`(?m):(\d+)(?::\d+)?: error:(.*)`)

// derailing matches an error after which a compiler has lost its place, and blames all that follows.
var derailing = regexp.MustCompile(`\belse\b|illegal start|expected .{1,3}}|expected identifier|<identifier> expected`)

// innocent returns the variants in whose lines the compiler found no error.
func innocent(variants []variant, lines []analysis.Span, said string) (kept []variant) {
	matches := errorLine.FindAllStringSubmatch(said, -1)
	if last := slices.IndexFunc(matches, func(match []string) bool { return derailing.MatchString(match[2]) }); last >= 0 {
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
