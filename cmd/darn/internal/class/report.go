package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darn/engines"
	"darn/engines/settings"
)

// Report is what was found in a class's submissions.
type Report struct {
	Title, Version string
	Reveal         settings.Reveal
	Submissions    int
	Entries        []*Entry // by submission, then by path
	Notes          []string // what holds for many files
}

// Entry is one file.
type Entry struct {
	Number                     int // from 1
	Submission, Path, Language string
	Trouble                    error // why it was not checked, or not to the end
	Withheld                   bool  // the policy may be hiding a finding
	Items                      []Item
	Repair                     *Fix // of all its compile errors

	note string
}

// Status sums up an entry. The words are in the CSV, so none is ever changed.
type Status string

// The statuses, worst first.
const (
	Broken     Status = "does not build"
	Suspicious Status = "likely mistakes"
	Unsafe     Status = "unsafe code"
	Clean      Status = "nothing found"
	Withheld   Status = "withheld"
	Unchecked  Status = "not checked"
)

var statuses = []Status{Broken, Suspicious, Unsafe, Clean, Withheld, Unchecked}

// Status is that of the entry's worst finding.
func (e *Entry) Status() Status {
	for i, kind := range []engines.Kind{engines.Compile, engines.Suspicious, engines.Risk} {
		if slices.ContainsFunc(e.Items, func(item Item) bool { return item.Kind == kind }) {
			return statuses[i]
		}
	}
	switch {
	case e.Trouble != nil:
		return Unchecked
	case e.Withheld:
		return Withheld
	}
	return Clean
}

// Tally is how many files have a status.
type Tally struct {
	Status Status
	Files  int
}

// Tallies leaves out a status that no file has.
func (r *Report) Tallies() (tallies []Tally) {
	counts := map[Status]int{}
	for _, e := range r.Entries {
		counts[e.Status()]++
	}
	for _, s := range statuses {
		if counts[s] > 0 {
			tallies = append(tallies, Tally{s, counts[s]})
		}
	}
	return tallies
}

// Summary gives the tallies in a line.
func (r *Report) Summary() string {
	var parts []string
	for _, t := range r.Tallies() {
		parts = append(parts, fmt.Sprintf("%s: %d", t.Status, t.Files))
	}
	files, submissions := counted(len(r.Entries), "file"), counted(r.Submissions, "submission")
	return fmt.Sprintf("%s in %s (%s)", files, submissions, strings.Join(parts, ", "))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Mistake gathers the findings of one code.
type Mistake struct {
	Code                  string
	Kind                  engines.Kind
	Submissions, Findings int
	Examples              []Item // each from another submission
}

// Mistakes counts by submissions, so that one student's many slips do not pass for the class's. The commonest is first.
func (r *Report) Mistakes() (mistakes []*Mistake) {
	const maxExamples = 3
	last := map[*Mistake]string{}
	for _, e := range r.Entries {
		for _, item := range e.Items {
			i := slices.IndexFunc(mistakes, func(m *Mistake) bool { return m.Code == item.Code && m.Kind == item.Kind })
			if i < 0 {
				i = len(mistakes)
				mistakes = append(mistakes, &Mistake{Code: item.Code, Kind: item.Kind})
			}
			m := mistakes[i]
			m.Findings++
			if last[m] == e.Submission {
				continue
			}
			last[m] = e.Submission
			m.Submissions++
			if len(m.Examples) < maxExamples {
				m.Examples = append(m.Examples, item)
			}
		}
	}
	slices.SortFunc(mistakes, func(a, b *Mistake) int {
		return cmp.Or(b.Submissions-a.Submissions, b.Findings-a.Findings, strings.Compare(a.Code, b.Code))
	})
	return mistakes
}
