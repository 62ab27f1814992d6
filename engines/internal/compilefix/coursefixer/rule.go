package coursefixer

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
)

// A larger fix is a rewrite, which no other student would need.
const maxSteps, maxTokens = 3, 14

// maxRules bounds the proposals for one error.
const maxRules = 2000

// Rule changes a line at or beside an error, or adds one. It has one of Steps, Import and Line.
type Rule struct {
	Steps    []Step `json:"steps,omitzero"`  // from left to right
	Import   string `json:"import,omitzero"` // to add after the other includes or imports
	Line     string `json:"line,omitzero"`   // to add above the error's
	Programs int    `json:"programs"`        // how many needed it
}

// Step replaces tokens. One that deletes none goes after one of the shapes of After, or before one of Before.
type Step struct {
	Delete []string `json:"delete,omitzero"`
	Insert []string `json:"insert,omitzero"`
	After  []string `json:"after,omitzero"`
	Before []string `json:"before,omitzero"`
}

func (r Rule) String() string {
	if len(r.Steps) == 0 {
		return "add " + r.Import + r.Line
	}
	parts := make([]string, len(r.Steps))
	for i, s := range r.Steps {
		switch {
		case len(s.Insert) == 0:
			parts[i] = "remove " + strings.Join(s.Delete, " ")
		case len(s.Delete) == 0:
			parts[i] = "insert " + strings.Join(s.Insert, " ")
		default:
			parts[i] = arrow(s.Delete, s.Insert)
		}
	}
	return strings.Join(parts, " … ")
}

func arrow(old, fresh []string) string {
	return strings.TrimSpace(strings.Join(old, " ") + " → " + strings.Join(fresh, " "))
}

func (r Rule) valid() bool {
	for _, s := range r.Steps {
		size := max(len(s.Delete), len(s.Insert))
		if size == 0 || size > maxTokens || slices.Contains(s.Insert, "") || !oneLine(strings.Join(s.Insert, "")) {
			return false
		}
	}
	changesLine := len(r.Steps) > 0
	addsLine := r.Import+r.Line != ""
	return len(r.Steps) <= maxSteps && changesLine != addsLine && oneLine(r.Import+r.Line)
}

// oneLine keeps a rule from writing more than its title can show.
func oneLine(text string) bool {
	const maxBytes = 500
	return len(text) <= maxBytes && !strings.ContainsAny(text, "\r\n\x00")
}

// Mine returns the rule that makes a fix of the error at an offset. It fails if the fix is far away or large.
func Mine(broken, fixed *syntax.File, at int) (Rule, bool) {
	h, ok := change.SingleLine(broken, fixed)
	if !ok {
		return Rule{}, false
	}
	named := change.LineAt(broken, at)
	var after []syntax.Token
	if h.New.Start < h.New.End {
		after = fixed.Code[h.New.Start].Tokens
	}
	if h.Old.Start == h.Old.End {
		added := fixed.Code[h.New.Start]
		text := fixed.Text[added.Span().Start:added.Span().End]
		if added.Statement == syntax.Import {
			return Rule{Import: text}, len(after) <= maxTokens && oneLine(text)
		}
		return Rule{Line: text}, len(after) <= maxTokens && oneLine(text) && h.Old.Start == named
	}
	var r Rule
	before := broken.Code[h.Old.Start].Tokens
	for _, d := range analysis.Diff(syntax.Texts(before), syntax.Texts(after)) {
		s := Step{Delete: texts(before, d.Old), Insert: texts(after, d.New)}
		if s.Delete == nil {
			s.After = []string{shapeAt(before, d.Old.Start-1)}
			s.Before = []string{shapeAt(before, d.Old.Start)}
		}
		r.Steps = append(r.Steps, s)
	}
	// A replacement that is repeated along the line is one step, which Apply repeats.
	if change.Repeated(r.Steps, Step.tokens) {
		r.Steps = r.Steps[:1]
	}
	return r, r.valid() && named-1 <= h.Old.Start && h.Old.Start <= named+1
}

func texts(tokens []syntax.Token, span analysis.Span) []string {
	return append([]string(nil), syntax.Texts(tokens[span.Start:span.End])...)
}

func (s Step) tokens() (deleted, inserted []string) { return s.Delete, s.Insert }

// Common merges the rules that were mined from each program, and keeps those that several needed,
// the commonest first.
func Common(byProgram [][]Rule) []Rule {
	merged := map[string]*Rule{}
	for _, rules := range byProgram {
		counted := map[string]bool{}
		for _, r := range rules {
			known := merged[r.String()]
			if known == nil {
				known = &Rule{Steps: slices.Clone(r.Steps), Import: r.Import, Line: r.Line}
				merged[r.String()] = known
			}
			for i, s := range r.Steps[:min(len(r.Steps), len(known.Steps))] {
				known.Steps[i].After = union(known.Steps[i].After, s.After)
				known.Steps[i].Before = union(known.Steps[i].Before, s.Before)
			}
			if !counted[r.String()] {
				counted[r.String()] = true
				known.Programs++
			}
		}
	}
	common := []Rule{}
	for _, r := range merged {
		if r.Programs >= minPrograms {
			common = append(common, *r)
		}
	}
	slices.SortFunc(common, func(a, b Rule) int {
		return cmp.Or(b.Programs-a.Programs, strings.Compare(a.String(), b.String()))
	})
	return common[:min(len(common), maxRules)]
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
