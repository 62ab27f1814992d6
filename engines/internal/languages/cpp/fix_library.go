package cpp

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

func isUnknown(p *problem) bool {
	return p.Is(explain.UnknownName, explain.UnknownFunction, explain.UnknownType) && !p.Says("undefined reference")
}

func isQualified(p *problem, token int) bool {
	return p.Text(token-1) == "::" && p.Text(token-2) == "std"
}

func includes(p *problem, header string) bool {
	has := func(name string) bool { return strings.Contains(p.File.Text, "<"+name+">") }
	return has(header) || has("bits/stdc++.h")
}

// usesNamespace reports whether a library's name may stand without its 'std::' at a token.
func usesNamespace(p *problem, token int, name string) bool {
	for i := p.Find(0, "using"); i < token; i = p.Find(i+1, "using") {
		block := p.Opener(i, "{", "}")
		opens := p.Text(i+1) == "namespace" && p.Text(i+2) == "std" || p.Text(i+3) == name && isQualified(p, i+3)
		if opens && (block < 0 || token < closer(p, block)) {
			return true
		}
	}
	return false
}

// standard returns one of the library's names as it must be written at the error, and the edit that includes it.
func standard(p *problem, name string) (written string, include analysis.Edits) {
	if header, ok := ownHeaders.Home(name); ok && !isAtHand(p, name) {
		include = addHeaders(p, header)
	}
	if !usesNamespace(p, p.Token, name) {
		name = "std::" + name
	}
	return name, include
}

// isAtHand reports whether a name's header is included, or comes with another in every library.
func isAtHand(p *problem, name string) bool {
	header, _ := ownHeaders.Home(name)
	comesAlong := header == "string" || header == "utility" || header == "exception" || name == "max" || name == "min"
	return includes(p, header) || comesAlong && includes(p, "iostream")
}

// addHeaders includes some headers below the others.
func addHeaders(p *problem, headers ...string) analysis.Edits {
	var lines []string
	for _, header := range headers {
		lines = append(lines, "#include <"+header+">")
	}
	return addBelowIncludes(p, lines)
}

func addBelowIncludes(p *problem, lines []string) analysis.Edits {
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(lines, p.File.Lines.Ending())
	last := -1
	for i, line := range p.File.Code {
		if len(line.Tokens) < 2 || line.Tokens[0].Text != "#" {
			break
		}
		opensGuard := i == 1 && line.Tokens[1].Text == "define" && p.Text(1) == "ifndef"
		if word := line.Tokens[1].Text; word == "include" || word == "pragma" || opensGuard {
			last = i
		} else if i > 0 && strings.HasPrefix(word, "if") {
			break
		}
	}
	if last < 0 {
		return p.AddLineAbove(p.File.Code[0], text)
	}
	return analysis.Edits{p.Writer.LineAfter(p.File.Code[last].Tokens, "", text)}
}

// standsAs reports whether a token is used as one of the library's names would be.
func standsAs(p *problem, token int, name string) bool {
	next := token + 1
	switch {
	case p.IsMember(token) || p.Text(token-1) == "::" && !isQualified(p, token):
		return false
	case slices.Contains(templateNames, name):
		return angleEnd(p, next) >= 0 || isName(p, next) && sameLine(p, token, next)
	case slices.Contains(typeNames, name):
		return isName(p, next) || p.IsOneOf(next, "&", "*", ">", ">>", ",", "(", ")", "::", "{", "const", "operator")
	case slices.Contains(objectNames, name):
		return !p.IsOneOf(token-1, builtInTypes...)
	case slices.Contains(manipulators, name):
		return p.IsOneOf(token-1, "<<", ">>") && (name == "ws" || p.Text(token-1) == "<<" && p.Text(next) == "<<") ||
			p.Text(token-1) == "<<" && !slices.Contains([]string{"left", "right", "dec", "hex", "oct"}, name)
	}
	return p.Text(next) == "(" || isTemplate(p, token)
}

// isStandardUse reports whether a token is one of the names in C++'s own headers, and not the program's.
func isStandardUse(p *problem, token int) bool {
	name := p.Text(token)
	if !isName(p, token) || !ownNames[name] {
		return false
	}
	if line, _ := p.LineOf(token); line.Tokens[0].Text == "#" {
		return false
	}
	isOwn := slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool {
		span := p.File.Tokens[token].Span
		inClass := s.Owner != "" && slices.Contains(p.File.ClassesAt(span), s.Owner)
		isGlobal := s.Owner == "" && (s.Role == syntax.Function || s.Role == syntax.TypeName)
		return s.Name == name && (inClass || isGlobal || s.Owner == "" && s.Scope.Touches(span) || s.At == span.Start)
	})
	return isQualified(p, token) || !isOwn && standsAs(p, token, name)
}

// ownNames holds every name in ownHeaders.
var ownNames = func() map[string]bool {
	all := map[string]bool{}
	for _, names := range ownHeaders.Modules {
		for name := range strings.FieldsSeq(names) {
			all[name] = true
		}
	}
	return all
}()

// needsDefinition matches the library's types of which other headers give only the name.
var needsDefinition = regexp.MustCompile(`(?:incomplete|undefined).*?\b(\w*(?:string|f)stream|array|tuple)\b|` +
	`\b(\w*(?:string|f)stream|array|tuple)\b.*incomplete`)

// missingStandard returns the token of the library's name whose absence the error reports, or -1.
func missingStandard(p *problem) int {
	first, last := p.LineTokens()
	name := p.Name
	switch match := needsDefinition.FindStringSubmatch(p.Restated); {
	case match != nil:
		name = match[1] + match[2]
	case p.Says("declared void", "expected ')'", "expected identifier", "expected class-name", "expected class name"):
		// An unknown type in a heading is often reported as bad syntax.
		for i := first; i <= last; i++ {
			if isStandardUse(p, i) && !isQualified(p, i) && !usesNamespace(p, i, p.Text(i)) {
				return i
			}
		}
		return -1
	case !isUnknown(p):
		return -1
	}
	for i := first; i <= last; i++ {
		if p.Text(i) == name && isStandardUse(p, i) && (i >= p.Token || p.Find(i+1, name) > last) {
			return i
		}
	}
	return -1
}

// standardNames gives the library's names the 'std::' and the headers that they lack.
func standardNames(p *problem) suggestions {
	at := missingStandard(p)
	if at < 0 {
		return cHeaders(p)
	}
	name := p.Text(at)
	header, _ := ownHeaders.Home(name)
	if !isQualified(p, at) && !usesNamespace(p, at, name) {
		return namespaces(p, at)
	}
	if includes(p, header) {
		return nil
	}
	headers := map[string]bool{header: true}
	first, last := p.LineTokens()
	for i := first; i <= last; i++ {
		isReported := slices.ContainsFunc(p.Errors, func(e compiler.Error) bool {
			return slices.Contains(e.Quotes(), p.Text(i))
		})
		if other, _ := ownHeaders.Home(p.Text(i)); isStandardUse(p, i) && isReported && !includes(p, other) {
			headers[other] = true
		}
	}
	sorted := slices.Sorted(maps.Keys(headers))
	hint := fmt.Sprintf("'%s' comes from a header that this file does not include.", name)
	title := "Add '#include <" + strings.Join(sorted, ">' and '#include <") + ">'"
	return offer(addHeaders(p, sorted...), title, certain, hint, fmt.Sprintf("That is <%s>.", header))
}

// cHeaders includes the header of one of C's functions that is called with 'std::'.
func cHeaders(p *problem) suggestions {
	header, known := standardLibrary.Home(p.Name)
	if !known || !p.Says("in 'std'") || includes(p, header) {
		return nil
	}
	hint := fmt.Sprintf("'std::%s' comes from a header that this file does not include.", p.Name)
	return offer(addHeaders(p, header), "Add '#include <"+header+">'", certain, hint, "That is <"+header+">.")
}

// namespaces qualifies all of the library's bare names, or opens its namespace if the file qualifies none.
func namespaces(p *problem, at int) suggestions {
	var qualified analysis.Edits
	var names, headers []string
	for i := range p.File.Tokens {
		name := p.Text(i)
		if !isStandardUse(p, i) || isQualified(p, i) || usesNamespace(p, i, name) {
			continue
		}
		qualified = append(qualified, before(p, i, "std::")...)
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if header, _ := ownHeaders.Home(name); !isAtHand(p, name) && !slices.Contains(headers, header) {
			headers = append(headers, header)
		}
	}
	var lines []string
	also := ""
	for _, header := range headers {
		lines = append(lines, "#include <"+header+">")
	}
	if len(headers) > 0 {
		also = ", and include <" + strings.Join(headers, ">, <") + ">"
	}
	name := p.Text(at)
	hint := fmt.Sprintf("'%s' belongs to the standard library, whose names are kept in a namespace.", name)
	advice := fmt.Sprintf("Its full name is 'std::%s'.", name)
	if header, _ := ownHeaders.Home(name); slices.Contains(headers, header) {
		advice = fmt.Sprintf("Its full name is 'std::%s', and it needs <%s>.", name, header)
	}
	title := fmt.Sprintf("Write 'std::' before '%s'", name)
	if len(names) > 1 {
		title += " and the library's other names"
	}
	inFull := append(addBelowIncludes(p, lines), qualified...)
	isHeader := strings.HasPrefix(filepath.Ext(p.Path), ".h")
	if p.Counts["std"] > 0 || isHeader {
		return offer(inFull, title+also, certain, hint, advice)
	}
	const rival = 0.17 // both are right, and a course that writes no 'std::' has taught the shorter
	opened := addBelowIncludes(p, append(lines, "using namespace std;"))
	return append(offer(opened, "Add 'using namespace std;'"+also, probable, hint, advice),
		offer(inFull, title+also, rival, hint, advice)...)
}

// foreignNames holds the library's name for each of another language's.
var foreignNames = map[string]string{
	"str": "string", "ArrayList": "vector", "List": "vector", "Array": "vector", "LinkedList": "list",
	"HashMap": "unordered_map", "TreeMap": "map", "Dictionary": "map", "dict": "map", "HashSet": "unordered_set",
	"TreeSet": "set", "PriorityQueue": "priority_queue", "parseInt": "stoi", "parseFloat": "stod",
	"parseDouble": "stod",
	"toString":    "to_string", "to_str": "to_string", "to_s": "to_string", "endline": "endl",
}

// nearStandard returns the library's name that the unknown one at a token is a slip or another language's word for.
func nearStandard(p *problem, at int) (name string, ok bool) {
	word := p.Text(at)
	if !isUnknown(p) || at < 0 || p.IsDeclared(word) || ownNames[word] && standsAs(p, at, word) {
		return "", false
	}
	if own := foreignNames[word]; own != "" {
		if own == "string" && p.Text(at+1) == "(" {
			own = "to_string"
		}
		declares := word != "str" || own == "to_string" || isName(p, at+1) || p.IsOneOf(at+1, ">", "&")
		return own, declares && standsAs(p, at, own)
	}
	fitting := slices.DeleteFunc(slices.Collect(maps.Keys(ownNames)), func(name string) bool {
		isPrinted := name != "endl" || p.IsOneOf(at-1, "<<", "::")
		isStream := !strings.HasPrefix(name, "c") || p.IsOneOf(at+1, "<<", ">>", ".")
		isType := !slices.Contains(typeNames, name) || isName(p, at+1) || p.Text(at+1) == "&" || p.Text(at-1) == "<"
		return !standsAs(p, at, name) || !isType || slices.Contains(objectNames, name) && (!isPrinted || !isStream)
	})
	near := propose.OneSlipFrom(word, fitting)
	own := propose.OneSlipFrom(word, slices.Collect(maps.Keys(p.Visible)))
	_, isOfC := standardLibrary.Home(word)
	if len(near) != 1 || len(own) > 0 && !isQualified(p, at) || isOfC {
		return "", false
	}
	return near[0], true
}

// misspeltStandard corrects a name of the library, everywhere that it is written so.
func misspeltStandard(p *problem) suggestions {
	at := nameToken(p)
	name, ok := nearStandard(p, at)
	if !ok {
		return nil
	}
	written, edits := standard(p, name)
	for i := range p.File.Tokens {
		switch {
		case p.Text(i) != p.Name || !standsAs(p, i, name):
		case isQualified(p, i):
			edits = append(edits, replace(p, i, i, name)...)
		default:
			edits = append(edits, replace(p, i, i, written)...)
		}
	}
	title := fmt.Sprintf("Replace '%s' with '%s'", p.Name, name)
	if foreignNames[p.Name] != "" {
		return offer(edits, title, usual, fmt.Sprintf("C++ has nothing called '%s'.", p.Name), "It has '"+name+"'.")
	}
	advice := fmt.Sprintf("It looks like a misspelling of '%s'.", name)
	if strings.EqualFold(p.Name, name) {
		advice = fmt.Sprintf("Capitals matter, and it is written '%s'.", name)
	}
	return offer(edits, title, usual, fmt.Sprintf("'%s' is not known here.", p.Name), advice)
}

// hiddenVariables explains a variable that was never declared, and that the compiler took for the library's function.
func hiddenVariables(p *problem) suggestions {
	statement := statementAround(p, p.Token)
	at := statement.first
	name := p.Text(at)
	_, isDeclared := p.Visible[name]
	isChanged := p.IsOneOf(at+1, "=", "++", "--", "+=", "-=", "*=")
	if !ownNames[name] || isDeclared || !isChanged || isUnknown(p) || arrowOf(p, at) != "" {
		return nil
	}
	hint := fmt.Sprintf("No variable called '%s' is declared here, so the compiler takes it for the library's '%[1]s'.",
		name)
	if kind := typeOf(p, run{at + 2, statement.last}); p.Text(at+1) == "=" && (kind == "int" || kind == "double") {
		return offer(before(p, at, kind+" "), fmt.Sprintf("Declare '%s' as %s", name, kind), likely, hint, "")
	}
	return refuse(hint, "Declare it, with its first value, above this line.")
}

// namespaceSlips mends a 'using namespace std;' or a 'std::' that is not written quite so.
func namespaceSlips(p *problem) suggestions {
	for _, line := range p.File.Code[max(p.Line-1, 0) : p.Line+1] {
		words := strings.Join(syntax.Texts(line.Tokens), " ")
		const right = "using namespace std ;"
		isNear := len(propose.OneSlipFrom(words, []string{right})) > 0 || garbledUsing.MatchString(words)
		if isNear && words != right && !strings.HasPrefix(words, "using std ::") {
			const hint = "The line that opens the library's namespace is not written quite as it must be."
			edits := propose.Replace(line.Span(), "using namespace std;")
			return offer(edits, "Write 'using namespace std;'", certain, hint, "It is 'using namespace std;'.")
		}
	}
	first, last := p.LineTokens()
	var edits analysis.Edits
	for i := first; i < last; i++ {
		if p.Text(i) == "std" && p.IsOneOf(i+1, ":", ".", ";") && ownNames[p.Text(i+2)] && p.Text(i-1) != "namespace" {
			edits = append(edits, replace(p, i+1, i+1, "::")...)
		}
	}
	if edits == nil {
		return nil
	}
	return offer(edits, "Write 'std::'", certain, "This is not the mark that follows a namespace.", "It takes '::'.")
}

var garbledUsing = regexp.MustCompile(`(?i)^(?:(?:us\w+ )?name ?space std|using (?:n\w+ )?std|us\w+ n\w+ ` +
	`(?:sdt|std))(?: [;:])?$`)
