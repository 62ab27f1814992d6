package python

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

type node = syntax.Node

// unknown is a name that nothing defines, with the tree around it.
type unknown struct {
	*propose.Problem
	root     *node
	use      *node             // the one that the error is about
	uses     []*node           // all that are undefined, in the order of the text
	bindings map[*node][]*node // the names that each scope gives a value
}

// diagnosis is one account of why a name is unknown. Its source is the name under which its fixes are shown.
type diagnosis struct {
	source  string
	suggest func(*unknown) []propose.Suggestion
}

// diagnoses are in the order in which a teacher would think of them. The first that has something to say is right.
var diagnoses = []diagnosis{
	{"syntax", (*unknown).comment},
	{"spelling", (*unknown).hyphenated},
	{"scope", (*unknown).usedTooEarly},
	{"scope", (*unknown).missingSelf},
	{"scope", (*unknown).ownMember},
	{"import", (*unknown).module},
	{"spelling", (*unknown).borrowed},
	{"scope", (*unknown).missingParameter},
	{"spelling", (*unknown).capitals},
	{"scope", (*unknown).outOfScope},
	{"import", (*unknown).fromSibling},
	{"import", (*unknown).fromLibrary},
	{"quoting", (*unknown).knownText},
	{"spelling", (*unknown).misspelt},
	{"quoting", (*unknown).bareText},
	{"scope", (*unknown).neverMade},
}

// unknownNames returns the source that speaks for the diagnoses of one name.
func unknownNames(source string) propose.Source {
	suggest := func(p *propose.Problem) []propose.Suggestion {
		u := findUnknown(p)
		if u == nil {
			return nil
		}
		for _, d := range diagnoses {
			if found := d.suggest(u); len(found) > 0 && d.source == source {
				return found
			} else if len(found) > 0 {
				break
			}
		}
		return nil
	}
	return propose.Source{Name: source, Suggest: suggest}
}

// findUnknown returns nil unless the problem is an unknown name that is found in the tree.
func findUnknown(p *propose.Problem) *unknown {
	if !p.Is(explain.UnknownName) {
		return nil
	}
	root, err := p.File.Tree()
	if err != nil {
		return nil
	}
	u := &unknown{Problem: p, root: root, bindings: checks.Bindings(root)}
	for n := range root.All("name") {
		if n.Text() != p.Name || checks.IsLabel(n) {
			continue
		}
		// Before Python 3.12, a place in an f-string may be a little out.
		if n.Line() == p.File.Lines.At(p.Error.At) && (u.use == nil || n.Start <= p.Error.At) {
			u.use = n
		}
		if named(u.visibleAt(n), p.Name) == nil {
			u.uses = append(u.uses, n)
		}
	}
	if u.use == nil {
		return nil
	}
	if !slices.Contains(u.uses, u.use) {
		u.uses = []*node{u.use}
	}
	return u
}

// visibleAt returns the bindings that a name could refer to, innermost first.
func (u *unknown) visibleAt(n *node) (visible []*node) {
	own := checks.ScopeOf(n)
	for scope := own; scope != nil; scope = checks.ScopeOf(scope) {
		if !scope.Is("class") || scope == own {
			visible = append(visible, u.bindings[scope]...)
		}
	}
	return visible
}

// named returns the first of some names that has a text.
func named(names []*node, text string) *node {
	if i := slices.IndexFunc(names, func(n *node) bool { return n.Text() == text }); i >= 0 {
		return names[i]
	}
	return nil
}

func isCalled(n *node) bool { return n.Field == "function" && n.Parent.Is("call") }

// attribute returns what follows the name and a dot, or "".
func (u *unknown) attribute() string {
	if u.use.Field == "object" && u.use.Parent.Is("member") {
		return u.use.Parent.Name()
	}
	return ""
}

// usesIn returns the undefined uses that are inside a node.
func (u *unknown) usesIn(region *node) []*node {
	return slices.DeleteFunc(slices.Clone(u.uses), func(n *node) bool { return !region.Holds(n) })
}

// replaceAll writes a text in place of some nodes.
func replaceAll(nodes []*node, text string) (edits analysis.Edits) {
	for _, n := range nodes {
		edits = append(edits, analysis.Edit{Span: n.Span, Text: text})
	}
	return edits
}

// replacing is the suggestion to write a text in place of some uses of the name.
func (u *unknown) replacing(uses []*node, text string) propose.Suggestion {
	title := fmt.Sprintf("Replace '%s' with '%s'", uses[0].Text(), text)
	if len(uses) > 1 {
		title = fmt.Sprintf("Replace every '%s' with '%s'", uses[0].Text(), text)
	}
	return suggest(title, replaceAll(uses, text))
}

// suggest joins edits, which need not be in order.
func suggest(title string, edits ...analysis.Edits) propose.Suggestion {
	all := slices.Concat(edits...)
	slices.SortStableFunc(all, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return propose.Suggest(all, title, "")
}

// reason formats a cause, and a hint that leaves out the advice after " | ".
func reason(format string, args ...any) (cause, hint string) {
	text := fmt.Sprintf(format, args...)
	hint, _, _ = strings.Cut(text, " | ")
	return strings.Replace(text, " | ", " ", 1), hint
}

// offer gives a suggestion its confidence and its reason.
func offer(s propose.Suggestion, confidence float64, format string, args ...any) []propose.Suggestion {
	return []propose.Suggestion{s.WithConfidence(confidence).Because(reason(format, args...))}
}

func noFix(format string, args ...any) []propose.Suggestion {
	return []propose.Suggestion{propose.NoFix(reason(format, args...))}
}

func oneOf(word, words string) bool { return slices.Contains(strings.Fields(words), word) }
