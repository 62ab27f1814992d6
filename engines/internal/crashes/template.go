package crashes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"darn/analysis/crash"
)

// A template has these blanks. One whose fact is not known cannot be filled in.
//
//	{1}                         a group of the rule's message
//	{type 1}                    plain words for the type that the group names
//	{holder 1}                  the quoted name of the value that has that type
//	{holding 1}                 the quoted name of the value that the group spells
//	{subject}, {index}          the quoted name, unless it is a literal
//	{subject.text}, {index.text} the value
//	{subject.places}            "has places 0 to 3", or "is empty"
//	{subject.length}, {subject.type}
//	{operand}, {operand.text}   the same for the first thing that the failing operation was given
//	{values}, {steady}, {moving} "'a' is 1 and 'b' is 2" for all values, those that did not change, and the rest
//	{callee}, {function}        the quoted name of the library's function, and of the user's
//	{null}                      the language's word for it
var blank = regexp.MustCompile(`\{([a-z.]*) ?(\d?)\}`)

// blanks fills templates in for one crash.
type blanks struct {
	crash.Crash
	language *Language
	groups   []string
}

// first returns the first template that can be filled in, as a sentence.
func (b blanks) first(templates []string) string {
	for _, template := range templates {
		isWhole := true
		text := blank.ReplaceAllStringFunc(template, func(written string) string {
			parts := blank.FindStringSubmatch(written)
			fact := b.fact(parts[1], parts[2])
			isWhole = isWhole && fact != ""
			return fact
		})
		if isWhole && strings.HasPrefix(template, "{type") {
			initial, size := utf8.DecodeRuneInString(text)
			return string(unicode.ToUpper(initial)) + text[size:]
		}
		if isWhole {
			return text
		}
	}
	return ""
}

func (b blanks) fact(name, digit string) string {
	group := ""
	if n, err := strconv.Atoi(digit); err == nil && n < len(b.groups) {
		group = b.groups[n]
	}
	switch owner, part, _ := strings.Cut(name, "."); owner {
	case "":
		return group
	case "type":
		return b.typeWords(group)
	case "holder":
		return b.nameOf(func(v crash.Value) bool { return v.Type == group })
	case "holding":
		return b.nameOf(func(v crash.Value) bool { return v.Text == group })
	case "subject":
		return b.part(b.Subject, part)
	case "index":
		return b.part(b.Index, part)
	case "operand":
		if len(b.Operands) > 0 {
			return b.part(&b.Operands[0], part)
		}
	case "values":
		return state(b.Values, "is", func(crash.Value) bool { return true })
	case "steady":
		return state(b.Values, "stays", func(v crash.Value) bool { return !v.Changing })
	case "moving":
		return state(b.Values, "had reached", func(v crash.Value) bool { return v.Changing })
	case "callee":
		return quoted(b.Callee)
	case "function":
		if len(b.Calls) > 0 {
			return quoted(b.Calls[0].Function)
		}
	case "null":
		return b.language.Null
	default:
		panic("a template of package crashes has the unknown blank " + name)
	}
	return ""
}

func (b blanks) part(v *crash.Value, part string) string {
	switch {
	case v == nil:
		return ""
	case part == "text":
		return v.Text
	case part == "type":
		return b.typeWords(v.Type)
	case part == "" && !IsLiteral(*v):
		return quoted(v.Name)
	case part == "length" && v.Length != nil:
		return strconv.Itoa(*v.Length)
	case part == "places" && v.Length != nil:
		return places(*v.Length)
	}
	return ""
}

func places(length int) string {
	switch length {
	case 0:
		return "is empty"
	case 1:
		return "has only place 0"
	}
	return fmt.Sprint("has places 0 to ", length-1)
}

func (b blanks) typeWords(name string) string {
	if words, ok := b.language.Types[name]; ok || name == "" {
		return words
	}
	if strings.ContainsAny(name[:1], "AEIOUaeiou") {
		return "an " + name
	}
	return "a " + name
}

// nameOf prefers what the failing operation was given to the rest of its statement.
func (b blanks) nameOf(matches func(crash.Value) bool) string {
	candidates := b.Operands
	if len(candidates) == 0 {
		candidates = b.Values
	}
	i := slices.IndexFunc(candidates, func(v crash.Value) bool { return matches(v) && !IsLiteral(v) })
	if i < 0 {
		return ""
	}
	return quoted(candidates[i].Name)
}

var literal = regexp.MustCompile(`^(|-?[\d.]+|"[^"]*"|'[^']*')$`)

// IsLiteral reports whether a value's name only spells the value, or is missing.
func IsLiteral(v crash.Value) bool { return v.Name == v.Text || literal.MatchString(v.Name) }

// state lists the first few values that are wanted, as in "'a' is 1 and 'b' is 2".
func state(values []crash.Value, verb string, wanted func(crash.Value) bool) string {
	const most, longest = 3, 30
	var clauses []string
	for _, v := range values {
		isWorthSaying := wanted(v) && !IsLiteral(v) && len(clauses) < most
		switch {
		case !isWorthSaying:
		case utf8.RuneCountInString(v.Text) <= longest:
			clauses = append(clauses, fmt.Sprintf("%s %s %s", quoted(v.Name), verb, v.Text))
		case verb == "stays":
			clauses = append(clauses, quoted(v.Name)+" stays the same")
		case v.Changing && v.Length != nil:
			clauses = append(clauses, fmt.Sprintf("%s %s %d items", quoted(v.Name), verb, *v.Length))
		}
	}
	if len(clauses) < 2 {
		return strings.Join(clauses, "")
	}
	last := len(clauses) - 1
	return strings.Join(clauses[:last], ", ") + " and " + clauses[last]
}

// quoted leaves alone a name that has quotes in it, where more would only confuse.
func quoted(name string) string {
	if name == "" || strings.Contains(name, "'") {
		return name
	}
	return "'" + name + "'"
}
