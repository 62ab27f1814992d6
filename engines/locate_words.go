package engines

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darn/engines/internal/patching/gist"
)

const provenCode = "proven-line"

// locationWordings words a finding for each place of a location.
func (p *Program) locationWordings(l location, trial *Trial) (all []wordings) {
	for _, place := range l.places {
		f := Finding{Kind: Hint, Span: p.subject.File.Code[place.Line].Span(), Code: hintCode}
		if !l.proven {
			f.Message = "darn suspects this line, but has no proof"
			all = append(all, wordings{f, f, f})
			continue
		}
		claim := p.claim(l, trial, "this line")
		f.Kind = Suspicious
		f.Code = provenCode
		f.Message = strings.ToUpper(claim[:1]) + claim[1:] + "." + trial.witness()
		explained := f
		explained.Explanation = place.Fault.String()
		all = append(all, wordings{location: f, hint: explained, fix: explained})
	}
	return all
}

// conclusion says in a clause where a location is. It is empty if that has no place.
func (p *Program) conclusion(l location, trial *Trial) string {
	switch {
	case len(l.places) == 0:
		return ""
	case l.proven:
		return p.claim(l, trial, p.linesOf(l.places))
	}
	return "darn suspects " + p.linesOf(l.places) + ", but has no proof"
}

// claim says what a change at a proven location does. If that is one line, it is called by the name that is given.
func (p *Program) claim(l location, trial *Trial, line string) string {
	start := ""
	if l.repaired {
		start = "once it builds, "
	}
	isBeside := slices.ContainsFunc(l.places, func(place gist.Place) bool { return place.Side != gist.On })
	if len(l.places) > 1 {
		where := "on "
		if isBeside {
			where = "on or next to "
		}
		return start + "changes " + where + p.linesOf(l.places) + " together " + trial.cure("")
	}
	where := [...]string{gist.On: "on ", gist.Above: "just above ", gist.Below: "just below "}[l.places[0].Side]
	return start + "a change " + where + line + " " + trial.cure("s")
}

// linesOf names the lines of some places, as in "lines 4, 7 and 9".
func (p *Program) linesOf(places []gist.Place) string {
	numbers := make([]string, len(places))
	for i, place := range places {
		numbers[i] = strconv.Itoa(p.subject.File.Code[place.Line].Number + 1)
	}
	last := len(numbers) - 1
	if last == 0 {
		return "line " + numbers[0]
	}
	return "lines " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
}

// cure says what a patch that passes these tests does. The ending is that of the verb.
func (t *Trial) cure(ending string) string {
	count := len(t.Outcomes)
	switch {
	case t.Examples == 0:
		return "make" + ending + " the test command pass"
	case slices.ContainsFunc(t.Outcomes, func(o TestResult) bool { return o.Made }): // the user's own tests pass already
		return "make" + ending + " the program agree with the solutions"
	case t.uncompared == count:
		return "let" + ending + " the program finish without a crash"
	case count == 1:
		return "make" + ending + " the test pass"
	case count == 2:
		return "make" + ending + " both tests pass"
	}
	return fmt.Sprintf("make%s all %d tests pass", ending, count)
}

// witness returns a space and a sentence that gives the shortest failing input. It is empty for a test command.
func (t *Trial) witness() string {
	const longest = 60 // characters
	failures := t.Failures()
	if t.Examples == 0 || len(failures) == 0 {
		return ""
	}
	test := slices.MinFunc(failures, func(a, b TestResult) int {
		return cmp.Compare(len(a.Args)+len(a.Input), len(b.Args)+len(b.Input))
	})
	cut := func(text string) string {
		text = strings.ReplaceAll(strings.TrimSpace(text), "\r\n", "\n")
		if start := fmt.Sprintf("%.*s", longest, text); start != text {
			return start + "…"
		}
		return text
	}
	var given []string
	if args := cut(test.Args); args != "" {
		given = append(given, fmt.Sprintf("the arguments %q", args))
	}
	if input := cut(test.Input); test.IsCall {
		given = append(given, strings.ReplaceAll(input, "\n", " "))
	} else if input != "" {
		given = append(given, fmt.Sprintf("the input %q", input))
	}
	if len(given) == 0 {
		return " As it stands, it fails with no input."
	}
	return " As it stands, it fails on " + strings.Join(given, " and ") + "."
}
