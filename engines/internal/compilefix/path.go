package compilefix

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/verify"
)

const (
	// maxShrink bounds the tokens that a repair may lose. Enough deletion makes anything compile.
	maxShrink = 3
	// anotherSlip is the price of each step, so that one mistake is a better explanation than two.
	anotherSlip = 0.25
)

// path is a series of fixes.
type path struct {
	parent *path
	fix    Fix // the last
	steps  int
	// likelihood is the logarithm of the chance that the author would make all of the fixes.
	likelihood float64
	// detour is how much likelihood was lost in the steps that did not take an error's best safe fix.
	detour float64
	// leads says that nothing better could be done at the last step, so the search goes straight on.
	leads bool
	// blamed says that the path is worth offering only if it builds. An earlier fix may have caused an error that
	// the next did not remove, or may have mended what merely follows from another error.
	blamed bool

	givenUp     []string // the signatures of the errors for which no fix was found
	stuckAt     int      // how many steps it had when it gave up on the first of those
	shrink      int      // tokens lost, less those gained
	fingerprint string
	subject     *verify.Subject // set when the path is first extended
}

// state is equal for paths that have come to the same place.
type state struct {
	fingerprint string
	// A fix of the file's encoding changes no token, and shows only in the number of errors.
	errors, givenUp int
	stuckAt         int
	blamed          bool
}

// start returns the path that has no fix yet.
func start(s *verify.Subject) *path {
	return &path{fix: Fix{Variant: verify.Variant{Text: s.File.Text, Errors: s.Errors}, sure: true}, subject: s}
}

// examine returns the program that the path has come to.
func (p *path) examine() (s *verify.Subject, err error) {
	if p.subject == nil {
		p.subject, err = p.parent.subject.Next(p.fix.Variant)
	}
	return p.subject, err
}

// then returns the path with one more fix.
func (p *path) then(fix Fix, leads bool) *path {
	cost := -math.Log(fix.Prior * anotherSlip)
	next := &path{
		parent:      p,
		fix:         fix,
		steps:       p.steps + 1,
		likelihood:  p.likelihood - cost,
		detour:      p.detour,
		leads:       leads,
		blamed:      p.blamed || !p.fix.sure && !clears(fix, p.fix),
		givenUp:     p.givenUp,
		stuckAt:     p.stuckAt,
		shrink:      p.shrink + shrinkage(p.subject.File, fix),
		fingerprint: patch.Fingerprint(p.subject.File, fix.Edits),
	}
	if !leads {
		next.detour += cost
	}
	return next
}

// clears reports whether a fix removes every error that came with the fix before it.
func clears(fix, before Fix) bool {
	for _, e := range before.Variant.New {
		if !slices.ContainsFunc(fix.Variant.Gone, e.Same) {
			return false
		}
	}
	return true
}

// givingUp returns the path that leaves one of its errors as it is.
func (p *path) givingUp(index int, leads bool) *path {
	onward := *p
	if len(p.givenUp) == 0 {
		onward.stuckAt = p.steps
	}
	onward.givenUp = append(slices.Clip(p.givenUp), signature(p.subject, index))
	onward.leads = leads
	return &onward
}

// tryingHarder returns what is left to try once a path has given up on every error that is shown. One mistake can
// make another's fix look unlikely, so it goes back to them if it has mended anything since. Failing that, it goes
// on to bad syntax that seemed to follow from them.
func (p *path) tryingHarder() []*path {
	onward := *p
	onward.leads = true
	switch {
	case p.steps > p.stuckAt:
		onward.givenUp = nil
		onward.stuckAt = p.steps
	case !p.blamed:
		onward.blamed = true
	default:
		return nil
	}
	return []*path{&onward}
}

// laterSyntaxError returns the index of the first syntax error on a line where the path has given up on none. It
// returns nothing once the path has given up on a few.
func (p *path) laterSyntaxError() []int {
	const mostGivenUp = 4
	s := p.subject
	stuckLine := -1
	for i, e := range s.Errors {
		line := s.File.Lines.At(e.At)
		if p.gaveUp(i) {
			stuckLine = line
		} else if e.Phase == compiler.Parsing && line != stuckLine && len(p.givenUp) < mostGivenUp {
			return []int{i}
		}
	}
	return nil
}

func (p *path) gaveUp(index int) bool {
	return len(p.givenUp) > 0 && slices.Contains(p.givenUp, signature(p.subject, index))
}

// signature identifies an error while other lines are edited.
func signature(s *verify.Subject, index int) string {
	e := s.Errors[index]
	return verify.Gist(e) + "\n" + s.File.Lines.Text(s.File.Lines.At(e.At))
}

func (p *path) state() state {
	return state{p.fingerprint, len(p.fix.Variant.Errors), len(p.givenUp), p.stuckAt, p.blamed}
}

func (p *path) builds() bool { return len(p.fix.Variant.Errors) == 0 }

// sure reports whether the path has caused none of the errors that it leaves.
func (p *path) sure() bool { return p.fix.sure && !p.blamed }

// promise says how well the path would repay being taken up.
func (p *path) promise() float64 {
	const givenUpPenalty = 4 // a path that gave up on an error is unlikely to build
	return merit(1, p.fix.Variant.Errors) - p.detour - givenUpPenalty*float64(len(p.givenUp))
}

// fixes returns the path's fixes, in the order in which they were made.
func (p *path) fixes() []Fix {
	if p.parent == nil {
		return nil
	}
	return append(p.parent.fixes(), p.fix)
}

// shrinkage counts the tokens that a fix loses. It leaves out an include, whose loss the compiler would notice.
// A fix that is trusted may lose some for nothing, since a habit can put the same stray mark on every line.
func shrinkage(file *syntax.File, fix Fix) (tokens int) {
	understood := fix.Cause != "" || onlyPunctuates(file.Text, fix.Edits)
	trusted := fix.Confidence() == VeryLikely || fix.Confidence() == Likely && understood
	for _, edit := range fix.Edits {
		if old := file.Text[edit.Start:edit.End]; !strings.Contains(old, "include") {
			tokens += words(file.Language.Lex(old)) - words(file.Language.Lex(edit.Text))
		}
	}
	if trusted {
		return min(tokens, 0)
	}
	return tokens
}

// words counts tokens, but not the pasted characters that have no place in code.
func words(tokens []syntax.Token) int {
	isPasted := func(t syntax.Token) bool { return t.Kind == syntax.Punctuation && t.Text[0] >= utf8.RuneSelf }
	return len(slices.DeleteFunc(tokens, isPasted))
}
