package alpharepair

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// The templates for one token. The paper has the first; the others are as common in students' fixes.

// rivals holds what each operator is most often written in place of.
var rivals = map[string]string{
	"<": "<= > !=", "<=": "< >= ==", ">": ">= < ==", ">=": "> <= ==", "==": "!= <= >= < >", "!=": "== < >",
	"+": "- *", "-": "+", "*": "+ /", "/": "% *", "%": "/", "&&": "||", "||": "&&", "&": "&&", "|": "||",
	"++": "--", "--": "++", "=": "== +=", "+=": "= -=", "-=": "+=", "*=": "+= =", "/=": "%=",
	"break": "continue", "continue": "break", "if": "while", "while": "if",
	"int": "float long", "float": "double int", "double": "float int", "char": "int", "abs": "fabs",
}

func operators(s *search) (masks []mask) {
	for i, t := range s.line.Tokens {
		choices := strings.Fields(rivals[t.Text])
		if t.Text == "=" && !slices.ContainsFunc(s.tests(), func(g group) bool { return g.from <= i && i < g.to }) {
			choices = choices[1:]
		}
		if len(choices) > 0 {
			masks = append(masks, mask{from: i, to: i + 1, choices: choices})
		}
	}
	return append(masks, s.throughout(masks)...)
}

// throughout repeats one-token masks wherever the line has that token again, since the same slip is often
// made all along it.
func (s *search) throughout(single []mask) (masks []mask) {
	const maxChoices = 2
	texts := syntax.Texts(s.line.Tokens)
	for _, m := range single {
		old := texts[m.from]
		if slices.Index(texts, old) != m.from || !slices.Contains(texts[m.to:], old) {
			continue
		}
		all := mask{to: len(texts)}
		for _, choice := range m.choices[:min(len(m.choices), maxChoices)] {
			changed := slices.Clone(texts)
			for i := range changed {
				if changed[i] == old {
					changed[i] = choice
				}
			}
			all.choices = append(all.choices, strings.Join(changed, " "))
		}
		masks = append(masks, all)
	}
	return masks
}

var conversion = regexp.MustCompile(`%[\d.]*(l*[dfcs])`)

// conversions offers each "%d" of a format string the other common types.
func conversions(s *search) (masks []mask) {
	const maxConversions = 3
	for i, t := range s.line.Tokens {
		if t.Kind != syntax.String {
			continue
		}
		for _, at := range conversion.FindAllStringSubmatchIndex(t.Text, maxConversions) {
			m := mask{from: i, to: i + 1}
			for _, letters := range []string{"d", "f", "c", "s", "lf"} {
				m.choices = append(m.choices, t.Text[:at[2]]+letters+t.Text[at[3]:])
			}
			masks = append(masks, m)
		}
	}
	return masks
}

// operands offers a variable's place to the others of its type, and a number's to its neighbours.
func operands(s *search) (masks []mask) {
	const maxNames = 8
	visible := s.file.Visible(s.line.Span())
	nearest := map[string]int{}
	for _, t := range s.file.Tokens {
		distance := max(t.Start-s.line.Span().End, s.line.Span().Start-t.End, 0)
		if known, ok := nearest[t.Text]; !ok || distance < known {
			nearest[t.Text] = distance
		}
	}
	symbols := slices.SortedFunc(maps.Values(visible), func(a, b syntax.Symbol) int {
		return cmp.Or(nearest[a.Name]-nearest[b.Name], a.At-b.At)
	})
	like := func(own syntax.Symbol) (names []string) {
		for _, other := range symbols {
			if other.Role == own.Role && other.Type == own.Type && other.Name != own.Name && len(names) < maxNames {
				names = append(names, other.Name)
			}
		}
		return names
	}
	for i, t := range s.line.Tokens {
		var choices []string
		if own, ok := visible[s.symbolKey(i)]; ok && own.At != t.Start && own.Role != syntax.Function {
			choices = like(own)
		} else if n, err := strconv.Atoi(t.Text); err == nil {
			choices = append(like(syntax.Symbol{Type: "int"}), strconv.Itoa(n+1), strconv.Itoa(n-1), "0", "1")
		}
		if len(choices) > 0 {
			masks = append(masks, mask{from: i, to: i + 1, choices: choices})
		}
	}
	return masks
}

func (s *search) symbolKey(i int) string {
	if line := s.line.Tokens; i > 0 && (line[i-1].Text == "." || line[i-1].Text == "->") {
		return "." + line[i].Text
	}
	return s.line.Tokens[i].Text
}

// offsets adds or subtracts one at the end of an expression, or takes a small term away.
func offsets(s *search) (masks []mask) {
	line := s.line.Tokens
	for i := 1; i < len(line); i++ {
		if !strings.Contains(" ; ) ] , && || ", " "+line[i].Text+" ") {
			continue
		}
		switch last := line[i-1]; {
		case last.Kind == syntax.Name || last.Text == ")" || last.Text == "]":
			masks = append(masks, mask{from: i, to: i, choices: []string{"+ 1", "- 1"}})
		case last.Kind == syntax.Number && i > 2 && (line[i-2].Text == "+" || line[i-2].Text == "-"):
			masks = append(masks, mask{from: i - 2, to: i, choices: []string{""}})
		}
	}
	return masks
}

// prefixWords supplies a forgotten "&", "return", "else" or first value.
func prefixWords(s *search) (masks []mask) {
	line := s.line.Tokens
	add := func(at int, choices ...string) { masks = append(masks, mask{from: at, to: at, choices: choices}) }
	for _, g := range s.calls() {
		if g.from == 2 && g.opener.Text != "printf" && g.opener.Text != "scanf" {
			add(0, "return")
		}
		for _, argument := range s.split(g, ",") {
			if g.opener.Text == "scanf" && argument.from < argument.to && line[argument.from].Kind == syntax.Name {
				add(argument.from, "&")
			}
		}
	}
	if line[0].Text == "if" {
		add(0, "else")
	}
	for i := 1; i < len(line) && s.line.Statement == syntax.Declaration; i++ {
		if (line[i].Text == "," || line[i].Text == ";") && line[i-1].Kind == syntax.Name {
			add(i, "= 0", "= 1")
		}
	}
	return masks
}
