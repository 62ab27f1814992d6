package testrun

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// comparison says when an output is right.
type comparison struct {
	Tests
	prompts []prompt
}

// sides are an output and what it should be, in the form in which they are compared.
type sides struct{ got, want string }

// readings returns each way in which an output may be right. The first is the plain one.
func (c comparison) readings(e example, output string) []sides {
	output = strings.ReplaceAll(output, "\r\n", "\n")
	all := []sides{{output, e.verbatim}}
	if e.typed != nil {
		all = append(all, sides{echoed(output, e.typed), e.verbatim})
	}
	if c.IgnorePrompts && e.call == nil {
		want := withoutPrompts(withoutTyped(e.verbatim, e.typed), c.prompts)
		all = append(all, sides{withoutPrompts(output, c.prompts), want})
	}
	return all
}

func (c comparison) accepts(e example, output string) bool {
	for _, reading := range c.readings(e, output) {
		if _, differs := c.firstDifference(reading); !differs {
			return true
		}
	}
	return false
}

// nearest returns the reading in which a wrong output is best shown.
func (c comparison) nearest(e example, output string) sides {
	all := c.readings(e, output)
	best := all[len(all)-1]
	if !c.IgnorePrompts && commonPrefix(all[0].got, all[0].want) > commonPrefix(best.got, best.want) {
		best = all[0] // the program prints its input itself
	}
	if bare := (sides{trimmed(best.got), trimmed(best.want)}); bare.got != bare.want {
		return bare
	}
	return best // only the white space at the ends is wrong
}

func commonPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// place is where two sides first differ: a line of each, from 0.
type place struct{ got, want int }

func (c comparison) firstDifference(s sides) (at place, differs bool) {
	if !c.Exact {
		s = sides{trimmed(s.got), trimmed(s.want)}
	}
	if s.got == s.want {
		return at, false
	}
	got, want := &words{rest: s.got, spaces: !c.IgnoreSpacing}, &words{rest: s.want, spaces: !c.IgnoreSpacing}
	for {
		a, b := got.next(), want.next()
		if !c.isSame(a, b) {
			return place{got.line, want.line}, true
		}
		if a == "" {
			return at, false
		}
	}
}

func (c comparison) isSame(got, want string) bool {
	if got == want || c.IgnoreCase && strings.EqualFold(got, want) {
		return true
	}
	// Two whole numbers must be equal, however large they are.
	if c.Tolerance == 0 || !strings.ContainsAny(got+want, ".eE") || !isNumber(got) || !isNumber(want) {
		return false
	}
	a, errA := strconv.ParseFloat(got, 64)
	b, errB := strconv.ParseFloat(want, 64)
	const rounding = 1 + 1e-9 // so that 0.13 is within 0.01 of 0.12
	return errA == nil && errB == nil && math.Abs(a-b) <= c.Tolerance*rounding
}

func isNumber(word string) bool { return strings.ContainsAny(word, "0123456789") }

var outputWord = regexp.MustCompile(`^(?:-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[\pL\pM]+|(?s:.))`)

// words reads an output as numbers, words and single characters.
type words struct {
	rest   string
	spaces bool // they are words too
	line   int  // of the latest word
	ended  bool // the latest word was a line end
}

// next returns "" at the end.
func (w *words) next() string {
	for {
		if w.ended {
			w.line++
		}
		word := outputWord.FindString(w.rest)
		w.rest = w.rest[len(word):]
		w.ended = word == "\n"
		if w.spaces || word == "" || strings.TrimSpace(word) != "" {
			return word
		}
	}
}

// trimmed drops the white space at the end of each line, and of the whole.
func trimmed(output string) string {
	lines := strings.Split(strings.TrimRight(output, " \t\r\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.Join(lines, "\n")
}
