package mutation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// The templates that put one token for another.

// relatives returns the other members of each family that a word belongs to.
func relatives(word string, families []string) (others []string) {
	for _, family := range families {
		if among(word, family) {
			others = append(others, strings.Fields(family)...)
		}
	}
	return slices.DeleteFunc(others, func(other string) bool { return other == word })
}

// rivals returns the operators that token i might have been meant as.
func (s *Site) rivals(i int) []string {
	owner := s.Owners[i]
	text := s.Texts[i]
	switch {
	case !owner.Is("binary", "chain", "assign", "update") || s.isPlumbing(owner):
		return nil
	case text == "=" && isTest(owner):
		return []string{"=="}
	case text == "==" && owner.Parent.Is("statement"):
		return []string{"="}
	}
	return relatives(text, s.language.OperatorFamilies)
}

// operators puts a related operator for an operator.
func operators(s *Site) {
	for i := range s.Texts {
		for _, rival := range s.rivals(i) {
			s.replace(s.token(i), rival)
		}
	}
}

// words changes a keyword, the name of a function, or the name of a member.
func words(s *Site) {
	const maxNames = 8
	for i, text := range s.Texts {
		isMember := i > 0 && among(s.Texts[i-1], ". ->")
		if s.named[text] != nil && !isMember {
			continue
		}
		for _, other := range relatives(text, s.language.WordFamilies) {
			s.replace(s.token(i), other)
		}
		own, ok := s.visible[text]
		if isMember {
			own, ok = s.visible["."+text]
		}
		if !ok || own.At == s.Line.Tokens[i].Start || own.Role != syntax.Function && own.Role != syntax.Member {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(s.File.Symbols), func(o syntax.Symbol) bool {
			return o.Role != own.Role || o.Name == "main"
		})
		for _, other := range others[:min(len(others), maxNames)] {
			s.replace(s.token(i), "$1", literal(syntax.Name, other.Name))
		}
	}
}

// standIns returns the variables that a part might have been meant as.
func (s *Site) standIns(p Part, n int) []*variable {
	own := s.named[s.Texts[p.From]]
	if own != nil && p.To == p.From+1 {
		return s.nearest(n, func(v *variable) bool { return s.fits(v, own) })
	}
	switch {
	case s.language.DynamicTypes:
		return s.nearest(n, anyVariable)
	case p.node.Is("string") || p.node.Does("&"):
		return nil
	}
	return s.nearest(n, scalar)
}

// operands puts a variable for any value.
func operands(s *Site) {
	for _, p := range s.parts {
		if p.node.Parent.Is("statement") {
			continue
		}
		n := 14
		if p.To > p.From+1 {
			n = 6
		}
		for _, v := range s.standIns(p, n) {
			s.replace(p, "$1", v.token)
		}
	}
}

// constants puts another literal for a literal, or a plain one for any value.
func constants(s *Site) {
	const maxLiterals = 8
	for _, p := range s.readings() {
		t := s.Line.Tokens[p.From]
		if p.node.Field == "object" {
			continue
		}
		if !p.node.Is("string") {
			for _, plain := range []string{"0", "1", "-1"} {
				s.replace(p, plain)
			}
		}
		if s.language.HasBooleans && (isTest(p.node) || p.node.Parent.Is("return")) {
			s.replace(p, "true")
			s.replace(p, "false")
		}
		if t.Kind < syntax.Number || p.To > p.From+1 {
			continue
		}
		if n, err := strconv.Atoi(t.Text); err == nil {
			for _, other := range []int{n + 1, n - 1, n + 2, n - 2, 2 * n, 10 * n, 100 * n, n / 10} {
				if other > 1 {
					s.replace(p, "$1", literal(t.Kind, strconv.Itoa(other)))
				}
			}
			s.replace(p, "$1", literal(t.Kind, t.Text+".0"))
		}
		if t.Kind == syntax.Char {
			for _, other := range s.language.Characters {
				s.replace(p, other)
			}
		}
		seen := []string{t.Text, "0", "1"}
		for _, other := range s.File.Tokens {
			if other.Kind == t.Kind && len(seen) < 3+maxLiterals && !slices.Contains(seen, other.Text) {
				seen = append(seen, other.Text)
				s.replace(p, "$1", literal(t.Kind, other.Text))
			}
		}
	}
}

// throughout makes one change wherever the line has that token, since a slip is often made all along it.
func throughout(s *Site) {
	for i, text := range s.Texts {
		if slices.Index(s.Texts, text) != i || !slices.Contains(s.Texts[i+1:], text) {
			continue
		}
		start := len(s.offers)
		for _, rival := range append(s.rivals(i), relatives(text, s.language.WordFamilies)...) {
			s.replace(s.token(i), rival)
		}
		if s.named[text] != nil {
			for _, v := range s.standIns(s.token(i), 8) {
				s.replace(s.token(i), "$1", v.token)
			}
		} else if s.Line.Tokens[i].Kind == syntax.Number {
			s.replace(s.token(i), "0")
			s.replace(s.token(i), "1")
		}
		for _, o := range s.offers[start:] {
			for j := range s.Texts {
				if s.Texts[j] == text {
					o.Tokens[j] = o.Tokens[i]
				}
			}
		}
	}
}

// conversion matches a "%d" or its like. Its second group is the letters.
var conversion = regexp.MustCompile(`%[ \d.]*?(\.\d+)?(l*[dfcsiug])`)

// conversions changes the "%d" of a format string, its precision, or what stands between two.
func conversions(s *Site) {
	const maxConversions = 4
	for i, t := range s.Line.Tokens {
		if t.Kind != syntax.String {
			continue
		}
		with := func(from, to int, text string) {
			s.replace(s.token(i), "$1", literal(t.Kind, t.Text[:from]+text+t.Text[to:]))
		}
		for _, at := range conversion.FindAllStringSubmatchIndex(t.Text, maxConversions) {
			spaced := " " + t.Text[at[0]:at[1]]
			for _, letters := range []string{"d", "f", "c", "s", "lf", "ld"} {
				with(at[4], at[5], letters)
			}
			for _, whole := range []string{"%d", "%f", "%.1f", "%.2f", "%.3f", "%.4f", "%02d", "", spaced} {
				with(at[0], at[1], whole)
			}
		}
		all := conversion.FindAllString(t.Text, -1)
		if len(all) > 1 {
			for _, whole := range []string{"%d", "%f", "%lf", "%.2f", "%02d"} {
				with(0, len(t.Text), strings.ReplaceAll(t.Text, all[0], whole))
			}
		}
		end := len(t.Text) - 1
		if strings.HasSuffix(t.Text, `\n"`) {
			with(end-2, end, "")
			continue
		}
		for _, ending := range s.language.StringEndings {
			with(end, end, ending)
		}
	}
}
