package borrow

import (
	"strings"

	"darn/analysis/syntax"
)

// style is how the program's author lays out code.
type style struct {
	language *syntax.Language
	ending   string // of a line
	unit     string // of indentation
	// These say where a space is written.
	aroundOperators, afterCommas, afterKeywords, beforeBraces bool
	// These say what starts a line of its own.
	braceApart, elseApart bool
}

// poll counts how often each of the author's habits is kept.
type poll map[*bool]int

func (p poll) count(habit *bool, kept bool) {
	if kept {
		p[habit]++
	} else {
		p[habit]--
	}
}

func breaks(text string) bool { return strings.ContainsAny(text, "\r\n") }

func styleOf(p *program) style {
	s := style{language: p.file.Language, ending: p.file.Lines.Ending(), unit: "    "}
	habits := poll{&s.aroundOperators: 0, &s.afterCommas: 0, &s.afterKeywords: 0, &s.beforeBraces: 0}
	units := map[string]int{}
	for st := range all(p.top.body) {
		for i := 1; i < len(st.words); i++ {
			switch left, w := st.words[i-1], st.words[i]; {
			case w.operator && w.Kind == syntax.Punctuation:
				habits.count(&s.aroundOperators, w.gap != "")
			case left.Text == "," || left.Text == ";":
				habits.count(&s.afterCommas, w.gap != "")
			case left.Kind == syntax.Keyword && w.Text == "(":
				habits.count(&s.afterKeywords, w.gap != "")
			}
		}
		if st.open != nil && !st.fixed {
			habits.count(&s.braceApart, breaks(st.open.lead))
		}
		if st.open != nil && !breaks(st.open.lead) {
			habits.count(&s.beforeBraces, st.open.lead != "")
		}
		if st.continues {
			habits.count(&s.elseApart, breaks(st.lead))
		}
		if st.parent != nil && breaks(st.lead) {
			if unit, ok := strings.CutPrefix(st.indent, st.parent.indent); ok && unit != "" {
				units[unit]++
				if units[unit] > units[s.unit] {
					s.unit = unit
				}
			}
		}
	}
	for habit, votes := range habits {
		*habit = votes > 0 || votes == 0 && habit != &s.braceApart
	}
	s.elseApart = s.elseApart || s.braceApart
	return s
}

// spell writes words. Two that were neighbours in the program keep what stood between them.
func (s style) spell(words []word) string {
	var out strings.Builder
	for i, w := range words {
		if i > 0 {
			out.WriteString(s.gap(words, i))
		}
		out.WriteString(w.Text)
	}
	return out.String()
}

func (s style) gap(words []word, i int) string {
	left, right := words[i-1], words[i]
	neighbours := left.End > 0 && left.End+len(right.gap) == right.Start && left.borrowed == right.borrowed
	if neighbours && !right.borrowed {
		return right.gap
	}
	if !right.borrowed && strings.TrimSpace(right.gap) != "" && right.End > 0 && !strings.Contains(right.gap, ",") {
		return right.gap // it holds a comment
	}
	spaced := false
	switch {
	case left.Kind != syntax.Punctuation && right.Kind != syntax.Punctuation:
		spaced = true
	case oneOf(right.Text, ")", "]", ",", ";") || oneOf(left.Text, "(", "["):
	case left.operator && left.Kind == syntax.Keyword, right.operator && right.Kind == syntax.Keyword:
		spaced = true
	case left.operator || right.operator:
		spaced = s.aroundOperators
	case left.Text == "," || left.Text == ";":
		spaced = s.afterCommas
	case oneOf(left.Text, "if", "for", "while", "switch") && right.Text == "(":
		spaced = s.afterKeywords || s.language.Offside
	case left.Kind == syntax.Keyword && oneOf(left.Text, "return", "in", "if", "elif", "while", "not", "else", "case"):
		spaced = right.Text != ":"
	case neighbours:
		spaced = right.gap != "" && (right.Text != "(" || words[0].Text == "#") && right.Text != "["
	default:
		spaced = syntax.Spaced([]syntax.Token{{Kind: syntax.Punctuation}, left.Token, right.Token}, 2) &&
			!oneOf(left.Text, "&", "*", "-", "++", "--", "=") && !oneOf(right.Text, "=", "(", "[")
	}
	if spaced || fuses(left.Text, right.Text) && (!neighbours || right.gap != "") {
		return " "
	}
	return ""
}

// fuses reports whether two operators would read as another if nothing stood between them.
func fuses(left, right string) bool {
	return oneOf(left[len(left)-1:]+right[:1], "++", "--", "&&", "||", "/*", "//", "**", "<<", ">>", "==")
}
