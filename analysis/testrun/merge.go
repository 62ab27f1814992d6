package testrun

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// Many candidates share one build. Before each stretch that a candidate changes stands its own copy of that stretch,
// and a variable of the environment chooses among the copies.

// variant is a candidate, and the stretches that hold its edits if it can share a build.
type variant struct {
	index     int // among the candidates
	edits     analysis.Edits
	stretches []stretch
}

// addition is code that a shared build puts into the program.
type addition struct {
	at    int
	order int // among those at one place
	code  string
	owner int // the variant whose copy it is, or -1
}

// The order of the additions at one place.
const (
	closesBlock = iota
	endsSkip
	copiesStatements
	opensBlock
	copiesBlock
)

// additions returns the code that lets variants share a build, in the order of the text.
func additions(text string, chooser *runner.Chooser, variants []variant) (all []addition) {
	opened := map[stretch]bool{}
	targets := map[string]bool{}
	for _, match := range jump.FindAllStringSubmatch(text, -1) {
		targets[match[2]] = true
	}
	for i, v := range variants {
		test := fmt.Sprintf("\nif (%s == %d) ", chooser.Choice, v.index)
		for j, part := range v.stretches {
			code := part.edited(text, v.edits)
			if chooser.HasGoto {
				code = relabelled(code, targets, fmt.Sprintf("_darn_%d", v.index))
			}
			if !part.isBlock {
				after := fmt.Sprintf("darn_%d_%d", v.index, j)
				all = append(all,
					addition{part.Start, copiesStatements, test + "{" + code + "\ngoto " + after + "; }\n", i},
					addition{part.End, endsSkip, " " + after + ":;", -1},
				)
				continue
			}
			all = append(all, addition{part.Start, copiesBlock, test + code + " else\n", i})
			if !opened[part] {
				all = append(all, addition{part.Start, opensBlock, "{", -1}, addition{part.End, closesBlock, "}", -1})
			}
			opened[part] = true
		}
	}
	slices.SortStableFunc(all, func(a, b addition) int { return cmp.Or(a.at-b.at, a.order-b.order) })
	return all
}

var (
	jump  = regexp.MustCompile(`(\bgoto\s+)(\w+)`)
	label = regexp.MustCompile(`([;{}/\n]\s*)(\w+)\s*:(?:[^:]|$)`)
)

// relabelled gives the labels in a copy names of their own, and has the copy's jumps go to them.
func relabelled(code string, targets map[string]bool, suffix string) string {
	own := map[string]bool{}
	for _, match := range label.FindAllStringSubmatch(code, -1) {
		own[match[2]] = targets[match[2]]
	}
	for _, use := range []*regexp.Regexp{jump, label} {
		for _, at := range slices.Backward(use.FindAllStringSubmatchIndex(code, -1)) {
			if start, end := at[4], at[5]; own[code[start:end]] {
				code = code[:end] + suffix + code[end:]
			}
		}
	}
	return code
}

// merged returns one program that holds every variant, and for each of its lines, from 1, the variant that owns it.
func merged(file *syntax.File, chooser *runner.Chooser, variants []variant) (string, map[int]int) {
	plain := string(file.Lines.Plain())
	var out strings.Builder
	line, at := 1, 0
	owners := map[int]int{}
	write := func(text string) {
		out.WriteString(text)
		line += strings.Count(text, "\n")
	}
	write(chooser.Before)
	for _, a := range additions(plain, chooser, variants) {
		write(plain[at:a.at])
		at = a.at
		first := line + 1
		write(a.code)
		for owned := first; owned < line; owned++ {
			owners[owned] = a.owner
		}
	}
	write(plain[at:] + chooser.After)
	return out.String(), owners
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
	result, err := w.execute(ctx, s.quickest(), allowing(s.patience), runner.ProofVariable+"="+w.tempPath(name))
	if _, missing := w.Temp.Stat(name); missing == nil {
		s.proven.Store(true)
		return "", true, err
	}
	if !s.proven.Load() && s.failedProofs.Add(1) > maxWorkers/2 {
		s.unmergeable.Store(true)
	}
	return result.Output + result.Errors, false, err
}

// errorLine also matches the line that says where a template with an error in it was used.
var errorLine = regexp.MustCompile(`(?m)([^/\\\n]*?):(\d+)(?::\d+)?: +(?:error:(.*)|required from here|.*requested here)`)

// cascading matches an error after which a compiler has lost its place, and blames all that follows.
var cascading = regexp.MustCompile(`\belse\b|illegal start|expected .{1,3}}|expected identifier|<identifier> expected`)

// withoutErrors returns the variants in whose lines of a file the compiler found no error.
func withoutErrors(variants []variant, owners map[int]int, file, output string) (kept []variant) {
	broken := map[int]bool{}
	for _, match := range errorLine.FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[2])
		if owner, isOwned := owners[line]; isOwned && strings.HasSuffix(match[1], filepath.Base(file)) {
			broken[owner] = true
		}
		if cascading.MatchString(match[3]) {
			break
		}
	}
	for i, v := range variants {
		if !broken[i] {
			kept = append(kept, v)
		}
	}
	return kept
}
