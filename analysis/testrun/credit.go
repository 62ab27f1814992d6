package testrun

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"darn/analysis"
	"darn/analysis/internal/sandbox"
)

// Attempt is how near a run came to passing one example.
type Attempt struct {
	// Credit is 1 for a pass and 0 for a run that never ends. Between them, a later crash has more than an earlier
	// one, an ordinary end has more again, and so has output that is more like the expected.
	Credit float64
	// Digest is equal for runs that printed the same and ended alike.
	Digest uint64
	// Printed and Expected are the start of an output that is wrong, and of what it should be.
	Printed, Expected string
	// Blamed holds the numbers, from 0, of the lines that a crash names in the candidate.
	Blamed []int
}

// Passes reports whether the run passed.
func (a Attempt) Passes() bool { return a.Credit == 1 }

const (
	// A candidate that has failed is run on no more examples than these, and fails no more than these.
	maxAttempts, maxFailures = 16, 6
	// maxCompared is how many bytes of an output count towards its credit.
	maxCompared = 2000
)

// assess is judge, with partial credit. A candidate that has failed is run only on tests that it can be compared on.
func (s *Suite) assess(
	ctx context.Context, w *workspace, limit sandbox.TimeLimit, o RunOptions, env ...string,
) (Result, error) {
	result := Result{Verdict: Passes, Attempts: map[string]Attempt{}}
	lead := 0.0
	for _, e := range s.failingFirst(o.From) {
		before, isKnown := o.From[e.name]
		isTelling := isKnown && (!e.made || !before.Passes()) || len(o.From) == 0
		if result.Verdict != Passes && (!isTelling || len(result.Attempts) >= maxAttempts) {
			continue
		}
		run, err := w.execute(ctx, e, limit, env...)
		if err != nil {
			return Result{Verdict: Fails}, err
		}
		attempt := s.attempt(e, run)
		result.Attempts[e.name] = attempt
		lead += attempt.Credit - before.Credit
		switch {
		case attempt.Passes():
			result.Passed = append(result.Passed, e.name)
			continue
		case run.Late:
			result.Verdict = min(result.Verdict, Late)
		default:
			result.Verdict = Fails
		}
		goesOn := lead > 0 || o.All
		isCostly := run.Stop != 0 && len(o.From) > 0
		if !goesOn || isCostly || len(result.Attempts)-len(result.Passed) == maxFailures {
			break
		}
	}
	return result, nil
}

// failingFirst orders the examples: those that a version failed, then those that it passed, then the rest.
func (s *Suite) failingFirst(attempts map[string]Attempt) []example {
	var failed, passed, others []example
	for _, e := range s.examples {
		switch attempt, ran := attempts[e.name]; {
		case !ran:
			others = append(others, e)
		case attempt.Passes():
			passed = append(passed, e)
		default:
			failed = append(failed, e)
		}
	}
	return slices.Concat(failed, passed, others)
}

var digestSeed = maphash.MakeSeed()

func (s *Suite) attempt(e example, r sandbox.Result) Attempt {
	const (
		// A crash's credit is the least, and these for its place and its output.
		crashLeast, crashPlace, crashOutput = 0.05, 0.05, 0.2
		// An ordinary end's is the least, and this for its output.
		endLeast, endOutput = 0.3, 0.5
	)
	if s.passes(e, r) {
		return Attempt{Credit: 1}
	}
	if r.Stop != 0 {
		return Attempt{}
	}
	shown := s.comparison.nearest(e, r.Output)
	a := Attempt{Printed: start(shown.got), Expected: start(shown.want)}
	likeness := likeness(a.Printed, a.Expected)
	if !s.crashed(r) {
		a.Credit = endLeast + endOutput*likeness
		a.Digest = maphash.String(digestSeed, r.Output)
		return a
	}
	a.Credit = crashLeast + crashOutput*likeness
	a.Digest = maphash.String(digestSeed, r.Output+crashCause(r))
	if s.runner.Chooser == nil { // the lines of a shared build are not the candidate's
		a.Blamed = s.blamed(r)
	}
	for _, line := range a.Blamed {
		a.Credit += crashPlace * min(float64(line)/float64(s.file.Lines.Count()), 1) / float64(len(a.Blamed))
	}
	return a
}

func start(output string) string { return strings.Clone(output[:min(len(output), maxCompared)]) }

// likeness runs from 0 to 1. A third is for the words, and a third for the form, in which all numbers with as many
// decimals are alike, so that a mended format counts while the values are wrong. The rest is for the characters apart
// from spaces, so that mended values count while they run together.
func likeness(got, want string) float64 {
	gotWords, wantWords := wordsOf(got), wordsOf(want)
	words := shared(gotWords, wantWords)
	form := shared(formOf(gotWords), formOf(wantWords))
	return (words + form + shared(inkOf(got), inkOf(want))) / 3
}

// inkOf returns the first characters of a text that are not white space.
func inkOf(text string) []string {
	const most = 200
	ink := strings.Split(strings.Join(strings.Fields(text), ""), "")
	return ink[:min(len(ink), most)]
}

func shared(a, b []string) float64 {
	changed := 0
	for _, h := range analysis.Diff(a, b) {
		changed += h.Old.End - h.Old.Start + h.New.End - h.New.Start
	}
	return 1 - float64(changed)/float64(max(len(a)+len(b), 1))
}

// wordsOf splits a text into runs of digits, runs of letters, and single other characters.
func wordsOf(text string) (words []string) {
	const maxWords = 300
	from, previous := 0, ' '
	for i, r := range text {
		continues := unicode.IsDigit(r) && unicode.IsDigit(previous) || unicode.IsLetter(r) && unicode.IsLetter(previous)
		if i > 0 && !continues {
			words = append(words, text[from:i])
			from = i
		}
		if len(words) == maxWords {
			return words
		}
		previous = r
	}
	return append(words, text[from:])
}

func formOf(words []string) []string {
	form := slices.Clone(words)
	for i, word := range words {
		switch {
		case word == "" || !unicode.IsDigit(rune(word[0])):
		case i > 0 && words[i-1] == ".":
			form[i] = strings.Repeat("0", len(word))
		default:
			form[i] = "0"
		}
	}
	return form
}
