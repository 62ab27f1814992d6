package lab

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
)

// bug is a program that one changed, added or deleted line would mend.
type bug struct {
	pair
	name, group string
	line        int // in before.Code; an omission is charged to the line after the gap
	origin      string
}

// Where a bug comes from.
const (
	whole     = "whole"     // its line was the author's whole fix
	separated = "separated" // it is one line of a larger fix
	released  = "released"  // a project changed it from one release to the next
	injected  = "injected"
)

func (b bug) metadata(fit string) map[string]string {
	return map[string]string{"fit": fit, "group": b.group, "language": b.before.Language.Name, "origin": b.origin}
}

// tier is 0 for the courses' programs and the scarce ones in C++, 1 for other short programs, and more for longer ones.
func (b bug) tier() int {
	if name := b.before.Language.Name; fromCourse(name) || name == heirLanguage {
		return 0
	}
	return 1 + len(b.before.Tokens)/300
}

// readBugs returns the one-line bugs: the courses' first, then short programs before long, and otherwise shuffled.
func readBugs(data string, languages ...string) ([]bug, error) {
	const maxHunks = 4 // past this the student rewrote the program
	rows, err := readRows(data, "bugs")
	if err != nil {
		return nil, err
	}
	var bugs []bug
	for _, r := range rows {
		if !slices.Contains(languages, r.Language) {
			continue
		}
		p, err := r.parse()
		if err != nil {
			return nil, err
		}
		if b, ok := asBug(r, p, whole); ok {
			bugs = append(bugs, b)
			continue
		}
		if !fromCourse(r.Language) || r.StringOnly || len(p.hunks) > maxHunks {
			continue
		}
		for _, part := range r.separate(p) {
			p, err := part.parse()
			if err != nil {
				return nil, err
			}
			if b, ok := asBug(part, p, separated); ok && len(p.before.Unparsed)+len(p.before.Missing) == 0 {
				bugs = append(bugs, b)
			}
		}
	}
	slices.SortStableFunc(bugs, func(a, b bug) int {
		return cmp.Or(a.tier()-b.tier(), strings.Compare(a.name, b.name))
	})
	return slices.CompactFunc(bugs, func(a, b bug) bool { return a.name == b.name }), nil
}

// appendBug adds a row, if one line is all that its fix changes.
func appendBug(bugs []bug, r row, origin string) ([]bug, error) {
	p, err := r.parse()
	if err != nil {
		return nil, err
	}
	if b, ok := asBug(r, p, origin); ok {
		bugs = append(bugs, b)
	}
	return bugs, nil
}

func asBug(r row, p pair, origin string) (bug, bool) {
	if len(p.hunks) != 1 || !change.OneLine(p.hunks[0]) || len(p.before.Code) == 0 {
		return bug{}, false
	}
	if slices.Equal(withoutStringText(p.before), withoutStringText(p.after)) {
		return bug{}, false
	}
	line := min(p.hunks[0].Old.Start, len(p.before.Code)-1)
	return bug{p, digest(r.Buggy, r.Fixed), r.Group, line, origin}, true
}

var conversion = regexp.MustCompile(`%[\d.]*l*[a-z]`)

// withoutStringText returns the tokens with each string cut down to its conversions, such as %d.
// The code alone cannot reveal a fault in the rest of a string.
func withoutStringText(file *syntax.File) []string {
	texts := syntax.Texts(file.Tokens)
	for i, t := range file.Tokens {
		if t.Kind == syntax.String {
			texts[i] = `"` + strings.Join(conversion.FindAllString(t.Text, -1), "")
		}
	}
	return texts
}

// lines returns the line before and after the fix. One is empty if the fix adds or removes it.
func (b bug) lines() (old, fresh []syntax.Token) {
	h := b.hunks[0]
	if h.Old.Start < h.Old.End {
		old = b.before.Code[h.Old.Start].Tokens
	}
	if h.New.Start < h.New.End {
		fresh = b.after.Code[h.New.Start].Tokens
	}
	return old, fresh
}

// changed counts the tokens of the longer side of a change.
func changed(old, fresh []syntax.Token) (size int) {
	for _, h := range analysis.Diff(syntax.Texts(old), syntax.Texts(fresh)) {
		size += max(h.Old.End-h.Old.Start, h.New.End-h.New.Start)
	}
	return size
}
