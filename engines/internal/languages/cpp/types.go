package cpp

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

// literalText is the type of text in double quotes.
const literalText = "char[]"

var (
	qualifiers = regexp.MustCompile(`\b(?:const|constexpr|static|struct)\b|\bstd ?::|&| `)
	arraySize  = regexp.MustCompile(`\[\d+\]`)
	numberType = regexp.MustCompile(`^(?:(?:int|long|short|unsigned|signed|float|double)+|size_t|u?int\d+_t)$`)
	parameters = regexp.MustCompile(`^(\w+)<(.*)>$`)
)

// bare returns a type without its qualifiers, namespace, reference, sizes and spaces.
func bare(written string) string {
	return arraySize.ReplaceAllString(qualifiers.ReplaceAllString(written, ""), "[]")
}

// family returns a type's name, without a template's arguments.
func family(kind string) string {
	name, _, _ := strings.Cut(bare(kind), "<")
	return name
}

func isNumber(kind string) bool { return numberType.MatchString(kind) }
func isIterator(kind string) bool {
	return strings.Contains(kind, "iterator") || strings.Contains(kind, "_iter<")
}
func isCString(kind string) bool  { return kind == literalText || kind == "char*" }
func isTextType(kind string) bool { return kind == "string" || isCString(kind) }

// typeOf returns the bare type of a literal, a variable with its items and members, a call, or arithmetic on numbers.
// It returns "" if there is any doubt.
func typeOf(p *problem, r run) string {
	head := operandFrom(p, r.first)
	switch {
	case r.empty() || head.empty():
		return ""
	case head.last < r.last:
		return combined(typeOf(p, head), p.Text(head.last+1), typeOf(p, run{head.last + 2, r.last}))
	case p.IsOneOf(r.first, "-", "+", "++", "--"):
		return typeOf(p, run{r.first + 1, r.last})
	case p.Text(r.first) == "*":
		return itemOf(typeOf(p, run{r.first + 1, r.last}))
	case p.Text(r.first) == "&" && typeOf(p, run{r.first + 1, r.last}) != "":
		return typeOf(p, run{r.first + 1, r.last}) + "*"
	}
	kind, i := startType(p, r.first)
	for ; i <= r.last && kind != ""; i++ {
		switch {
		case p.Text(i) == "[":
			kind = itemOf(kind)
			i = closer(p, i)
		case p.Text(i) == "(":
			i = closer(p, i)
		case p.Text(i) == ".":
			kind = memberType(p, kind, p.Text(i+1))
		case p.Text(i) == "->":
			kind = memberType(p, itemOf(kind), p.Text(i+1))
		case p.Text(i) == "::":
			kind = memberType(p, kind, p.Text(i+1))
		}
	}
	return kind
}

// resultTypes holds those of the library's commonest functions.
var resultTypes = map[string]string{
	"to_string": "string", "string": "string", "stoi": "int", "stod": "double", "strlen": "size_t", "rand": "int",
	"sqrt": "double", "pow": "double", "round": "double", "floor": "double", "ceil": "double",
}

// startType returns the type of what an operand starts with, and the token after that.
func startType(p *problem, first int) (kind string, next int) {
	symbol, declared := p.Visible[p.Text(first)]
	switch {
	case p.Text(first) == "std":
		return resultTypes[p.Text(first+2)], first + 3
	case p.IsKind(first, syntax.String):
		kind = literalText
	case p.IsKind(first, syntax.Char):
		kind = "char"
	case p.IsKind(first, syntax.Number):
		kind = checks.NumberType(p.Text(first))
	case p.Text(first) == "(":
		return typeOf(p, run{first + 1, closer(p, first) - 1}), closer(p, first) + 1
	case p.Text(first) == "this" && enclosingClass(p, first) != "":
		kind = enclosingClass(p, first) + "*"
	case declared && symbol.Role == syntax.TypeName:
		kind = symbol.Name
	case declared:
		kind = strings.TrimPrefix(bare(symbol.Written), "auto")
	case enclosingClass(p, first) != "" && memberType(p, enclosingClass(p, first), p.Text(first)) != "":
		kind = memberType(p, enclosingClass(p, first), p.Text(first))
	default:
		kind = resultTypes[p.Text(first)]
	}
	return kind, first + 1
}

// combined returns the type of arithmetic on two numbers, or of a string that is joined to something.
func combined(left, operator, right string) string {
	switch {
	case operator == "+" && (left == "string" || right == "string"):
		return "string"
	case !isNumber(left) || !isNumber(right) || !slices.Contains([]string{"+", "-", "*", "/", "%"}, operator):
		return ""
	case left == "int" || right == "double":
		return right
	}
	return left
}

// itemOf returns the type that an index or a '*' gives.
func itemOf(kind string) string {
	for _, suffix := range []string{"[]", "*"} {
		if item, ok := strings.CutSuffix(kind, suffix); ok {
			return item
		}
	}
	match := parameters.FindStringSubmatch(kind)
	switch {
	case kind == "string":
		return "char"
	case match == nil:
		return ""
	case strings.HasSuffix(match[1], "map"):
		_, value, _ := strings.Cut(match[2], ",")
		return value
	case match[1] == "array":
		return match[2][:max(strings.LastIndex(match[2], ","), 0)]
	}
	return match[2]
}

// memberType returns the type of a field, or of a method's result.
func memberType(p *problem, kind, name string) string {
	if _, ofLibrary := libraryMembers[family(kind)]; !ofLibrary {
		owner, found := classNamed(p, family(kind))
		if i := slices.IndexFunc(owner.members(), named(name)); found && i >= 0 {
			return bare(owner.members()[i].Written)
		}
		return ""
	}
	switch name {
	case "size", "length", "count":
		return "size_t"
	case "substr", "str":
		return "string"
	case "at", "front", "back", "top":
		return itemOf(kind)
	}
	return ""
}

func named(name string) func(syntax.Symbol) bool {
	return func(s syntax.Symbol) bool { return s.Name == name }
}

// asWritten returns a type of the library as the program spells it, with or without its namespace.
func asWritten(p *problem, kind string) string {
	for _, s := range p.File.Symbols {
		if bare(s.Written) == bare(kind) {
			return strings.TrimRight(strings.TrimPrefix(s.Written, "const "), "& ")
		}
	}
	return strings.TrimPrefix(kind, "const ")
}
