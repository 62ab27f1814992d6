package propose

import (
	"regexp"
	"strings"

	"darn/analysis/syntax"
)

var (
	conversionLetters = regexp.MustCompile(`%[-\d.]*(l*[a-z])`)
	// byConversion gives the type that a format's conversion reads or prints.
	byConversion = map[string]string{
		"%d": "int", "%ld": "long", "%f": "float", "%lf": "double", "%c": "char", "%s": "char",
	}
	// byResult gives the type of a well-known call or constant.
	byResult = map[string]string{
		"getchar": "char", "charAt": "char", "nextLong": "long", "true": "boolean", "false": "boolean",
		"sqrt": "double", "pow": "double", "fabs": "double", "nextDouble": "double",
		"nextLine": "String", "next": "String", "substring": "String",
	}
)

// inferType goes by the first use that tells: a format's conversion, or what is assigned.
func (p *Problem) inferType(uses []int) string {
	for _, use := range uses {
		if call := p.Opener(use, "(", ")"); call >= 0 && p.File.Tokens[call+1].Kind == syntax.String {
			argument := strings.Count(strings.Join(syntax.Texts(p.File.Tokens[call+2:use]), ""), ",") - 1
			conversions := conversionLetters.FindAllStringSubmatch(p.Text(call+1), -1)
			whole := p.Text(use-1) == "," || p.Text(use-1) == "&"
			hasConversion := whole && argument >= 0 && argument < len(conversions)
			if hasConversion && byConversion["%"+conversions[argument][1]] != "" {
				return byConversion["%"+conversions[argument][1]]
			}
		}
		if kind := p.assignedType(use); kind != "" {
			return kind
		}
	}
	return "int"
}

// assignedType returns the type of what is assigned to a token, or "" if nothing tells.
func (p *Problem) assignedType(use int) string {
	if p.Text(use+1) != "=" {
		return ""
	}
	if p.Text(use+2) == "new" {
		after := p.Text(use + 4)
		if after == "[" {
			return p.Text(use+3) + strings.Repeat("[]", p.subscripts(use+3))
		}
		return p.Text(use + 3)
	}
	for i := use + 2; i < len(p.File.Tokens) && p.Text(i) != ";" && p.Text(i) != ","; i++ {
		t := p.File.Tokens[i]
		symbol, declared := p.Visible[t.Text]
		telling := !strings.HasPrefix(symbol.Type, "int") && !strings.HasPrefix(symbol.Type, "struct")
		switch {
		case byResult[t.Text] != "":
			return byResult[t.Text]
		case t.Kind == syntax.Char && i == use+2:
			return "char"
		case t.Kind == syntax.String && p.Language.Declarations.StringType != "":
			return p.Language.Declarations.StringType
		case t.Kind == syntax.Number && strings.Contains(t.Text, "."):
			return "double"
		case declared && symbol.Role == syntax.Variable && telling && p.Text(i+1) != ".":
			return p.declaredType(symbol)
		}
	}
	return ""
}

// declaredType returns the word that a variable's type is spelled with, where its family has several.
func (p *Problem) declaredType(symbol syntax.Symbol) string {
	family := strings.TrimRight(symbol.Type, "*")
	for i := p.File.TokenFrom(symbol.At); family == "float" && i >= 0; i-- {
		if text := p.Text(i); text == "float" || text == "double" {
			return text
		}
	}
	return family
}
