package mutation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Rule is an edit that several real fixes made, with their variables taken out.
type Rule struct {
	Language string
	// Old is the tokens that it replaces, or a kind of expression after "@", or empty for a new line.
	Old string
	New string // a pattern
}

// mined applies the rules that were mined from fixes in the file's language.
func mined(s *Site) {
	for _, r := range s.rules {
		isForeign := func(name string) bool { return among(name, r.New) }
		if r.Language != s.fittedAs() || slices.ContainsFunc(s.language.Foreign, isForeign) {
			continue
		}
		at := func(p Part) { s.fillHoles(r.New, func(holes ...[]syntax.Token) { s.replace(p, r.New, holes...) }) }
		kind, wraps := strings.CutPrefix(r.Old, "@")
		old := strings.Fields(r.Old)
		switch {
		case wraps:
			for _, p := range s.readings() {
				if kindOf(p) == kind {
					at(p)
				}
			}
		case len(old) > 0:
			for i := range max(len(s.Texts)-len(old)+1, 0) {
				if slices.Equal(s.Texts[i:i+len(old)], old) {
					at(Part{s.Owners[i], i, i + len(old)})
				}
			}
		default:
			s.fillHoles(r.New, func(holes ...[]syntax.Token) { s.add(s.Gaps(), r.New, holes...) })
		}
	}
}

// kindOf names the kind of expression that a rule may wrap.
func kindOf(p Part) string {
	switch {
	case isTest(p.node):
		return "test"
	case p.node.Is("name", "index", "member", "call"):
		return "value"
	}
	return p.node.Kind
}

// Mine returns the rule that makes the site's line into fresh or, if it is added, that adds it.
func (s *Site) Mine(fresh []syntax.Token, added bool) (r Rule, ok bool) {
	const maxOld, maxNew, maxLine = 3, 7, 12
	r.Language = s.fittedAs()
	if added {
		r.New, ok = s.pattern(fresh, maxLine)
		return r, ok && syntax.Imbalance(syntax.Texts(fresh)) == 0
	}
	texts := syntax.Texts(fresh)
	for _, p := range s.readings() { // outermost first
		end := len(fresh) - (len(s.Texts) - p.To)
		if end <= p.To { // the part did not grow
			continue
		}
		if !slices.Equal(texts[:p.From], s.Texts[:p.From]) || !slices.Equal(texts[end:], s.Texts[p.To:]) {
			continue
		}
		size := p.To - p.From
		for at := p.From; at+size <= end; at++ {
			if slices.Equal(texts[at:at+size], s.Texts[p.From:p.To]) {
				r.Old = "@" + kindOf(p)
				r.New, ok = s.pattern(slices.Concat(fresh[p.From:at], s.code("$0"), fresh[at+size:end]), maxNew)
				return r, ok
			}
		}
	}
	hunks := analysis.Diff(s.Texts, texts)
	if len(hunks) != 1 {
		return r, false
	}
	h := hunks[0]
	if h.Old.Start == h.Old.End && h.Old.End < len(s.Texts) { // an insertion is tied to the token after it
		h.Old.End++
		h.New.End++
	}
	r.Old, ok = s.pattern(s.Line.Tokens[h.Old.Start:h.Old.End], maxOld)
	if !ok || r.Old == "" || strings.ContainsAny(r.Old, `$"'@`) {
		return r, false
	}
	r.New, ok = s.pattern(fresh[h.New.Start:h.New.End], maxNew)
	return r, ok
}

// wordless matches a string that says nothing of its own program.
var wordless = regexp.MustCompile(`^["'](%[\d.]*l*[a-z]|\\[n0t]|[ ,])*["']$`)

// pattern puts holes for variables. It refuses code that is long, or tied to its program in another way.
func (s *Site) pattern(tokens []syntax.Token, limit int) (string, bool) {
	var holes []string
	texts := syntax.Texts(tokens)
	for i, t := range tokens {
		switch {
		case s.named[t.Text] != nil:
			if !slices.Contains(holes, t.Text) {
				holes = append(holes, t.Text)
			}
			texts[i] = "$" + strconv.Itoa(slices.Index(holes, t.Text)+1)
		case s.isParticular(t):
			return "", false
		}
	}
	return strings.Join(texts, " "), len(texts) <= limit && len(holes) <= 2
}

// isParticular reports whether a token would mean nothing in another program.
func (s *Site) isParticular(t syntax.Token) bool {
	switch {
	case s.visible[t.Text].Name != "":
		return true
	case t.Kind == syntax.Name:
		return len(t.Text) == 1 && !slices.Contains(s.File.Language.Library, t.Text)
	case t.Kind == syntax.Number:
		return !among(t.Text, "0 1 2 10")
	}
	return t.Kind >= syntax.String && !wordless.MatchString(t.Text)
}
