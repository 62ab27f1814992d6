package propose

import (
	"regexp"
	"strings"

	"darn/analysis/syntax"
)

var (
	conversionLetters = regexp.MustCompile(`%[-\d.]*(l*[a-z])`)
	byConversion      = map[string]string{"d": "int", "ld": "long", "f": "float", "lf": "double", "c": "char", "s": "char"}
	byResult          = map[string]string{
		"getchar": "char", "sqrt": "double", "pow": "double", "fabs": "double", "charAt": "char", "nextDouble": "double",
		"nextLong": "long", "nextLine": "String", "next": "String", "substring": "String", "true": "boolean", "false": "boolean",
	}
)

// inferType goes by the first use that tells: a format's conversion, or what is assigned.
func (s *scene) inferType(uses []int) string {
	for _, use := range uses {
		if call := s.opener(use, "(", ")"); call >= 0 && s.file.Tokens[call+1].Kind == syntax.String {
			argument := strings.Count(strings.Join(syntax.Texts(s.file.Tokens[call+2:use]), ""), ",") - 1
			conversions := conversionLetters.FindAllStringSubmatch(s.text(call+1), -1)
			whole := s.text(use-1) == "," || s.text(use-1) == "&"
			if whole && argument >= 0 && argument < len(conversions) && byConversion[conversions[argument][1]] != "" {
				return byConversion[conversions[argument][1]]
			}
		}
		if kind := s.assignedType(use); kind != "" {
			return kind
		}
	}
	return "int"
}

func (s *scene) assignedType(use int) string {
	if s.text(use+1) != "=" {
		return ""
	}
	if s.text(use+2) == "new" {
		after := s.text(use + 4)
		if after == "[" {
			return s.text(use+3) + strings.Repeat("[]", s.subscripts(use+3))
		}
		return s.text(use + 3)
	}
	for i := use + 2; i < len(s.file.Tokens) && s.text(i) != ";" && s.text(i) != ","; i++ {
		t := s.file.Tokens[i]
		symbol, declared := s.visible[t.Text]
		switch {
		case byResult[t.Text] != "":
			return byResult[t.Text]
		case t.Kind == syntax.Char && i == use+2:
			return "char"
		case t.Kind == syntax.String && s.file.Language == syntax.Java:
			return "String"
		case t.Kind == syntax.Number && strings.Contains(t.Text, "."):
			return "double"
		case declared && symbol.Role == syntax.Variable && !strings.HasPrefix(symbol.Type, "int") && !strings.HasPrefix(symbol.Type, "struct") && s.text(i+1) != ".":
			return s.declaredType(symbol)
		}
	}
	return ""
}

// declaredType returns the word that a variable's type is spelled with, where its family has several.
func (s *scene) declaredType(symbol syntax.Symbol) string {
	family := strings.TrimRight(symbol.Type, "*")
	for i := s.file.TokenFrom(symbol.At); family == "float" && i >= 0; i-- {
		if text := s.text(i); text == "float" || text == "double" {
			return text
		}
	}
	return family
}
