// Package borrow mends a program with what it takes from solutions of the same exercise. It aligns the nearest
// solutions with the program, statement by statement and in the program's own names, and takes only the differences
// that the tests show to be needed. It knows nothing of how a test is run, or of who wrote a solution.
package borrow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

// Generator is the origin of every patch from this package.
const Generator = "solutions"

// maxFitted is how many solutions are aligned with the program.
const maxFitted = 24

// Lender holds the differences between a program and its nearest solutions. It is not safe for concurrent use.
type Lender struct {
	program *program
	style   style
	homes   homes
	plans   []*plan // nearest first

	pieces      []*piece              // nil until they are first wanted
	ingredients map[int][]patch.Patch // likewise; by line of code
}

// Library knows a language's standard library.
type Library interface {
	// Home returns the header, module or package that has a name.
	Home(name string) (module string, ok bool)
}

// Exercise is what a program is mended with.
type Exercise struct {
	Solutions []*syntax.File
	Library   Library
	// Calls holds the inputs of the tests. A function that is named in them keeps its name.
	Calls []string
}

// Study aligns the nearest solutions with a program. If the context ends, it keeps those that it has aligned.
func Study(ctx context.Context, file *syntax.File, e Exercise) (*Lender, error) {
	own, err := read(file)
	if err != nil {
		return nil, err
	}
	l := &Lender{program: own, style: styleOf(own), homes: homes{e.Library, map[string]string{}}}
	if len(file.Unparsed) > 0 {
		return l, nil
	}
	asked := syntax.Texts(file.Language.Lex(strings.Join(e.Calls, "\n")))
	for i, solution := range nearest(file, e.Solutions) {
		if i > 0 && ctx.Err() != nil {
			break
		}
		lent, err := read(solution)
		if err != nil {
			return nil, err
		}
		for _, v := range lent.variables {
			v.asked = slices.Contains(asked, v.name)
		}
		for _, r := range lent.routines {
			r.called = r.called && !r.variable.asked
		}
		p := l.plan(fit(own, lent))
		p.addAlternatives()
		l.plans = append(l.plans, p)
	}
	slices.SortStableFunc(l.plans, func(a, b *plan) int { return cmp.Compare(a.distance, b.distance) })
	return l, nil
}

// nearest returns the solutions whose tokens are most like the program's, among those that the parser could read.
func nearest(file *syntax.File, solutions []*syntax.File) []*syntax.File {
	solutions = slices.DeleteFunc(slices.Clone(solutions), func(s *syntax.File) bool {
		return len(s.Unparsed) > 0 || s.Language != file.Language
	})
	own, likeness := shapeOf(file), map[*syntax.File]float64{}
	for _, s := range solutions {
		likeness[s] = own.likeness(shapeOf(s))
	}
	slices.SortStableFunc(solutions, func(a, b *syntax.File) int { return cmp.Compare(likeness[b], likeness[a]) })
	return solutions[:min(len(solutions), maxFitted)]
}

// shapeOf counts a file's pairs of tokens, with all names alike.
func shapeOf(file *syntax.File) profile {
	p, before := profile{}, ""
	for _, t := range file.Tokens {
		text := t.Text
		if t.Kind == syntax.Name {
			text = "$"
		}
		p[[2]string{before, text}]++
		before = text
	}
	return p
}
