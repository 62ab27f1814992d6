package c

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// includes adds the header that a name needs. A name of a library that is not there is left alone.
func includes(p *propose.Problem) suggestions {
	if !p.Is(explain.UnknownName, explain.UnknownFunction, explain.UnknownType) || p.IsDeclared(p.Name) {
		return nil
	}
	called := p.Text(p.Token+1) == "("
	if header, ok := standardLibrary.Home(p.Name); ok && !includesHeader(p, header) {
		found := p.SuggestImports("#include " + Header(p, header))
		if !called && namesFunction(p.Name) { // it is rather a variable called "time"
			return nil
		}
		hint := fmt.Sprintf("'%s' comes from a header that this file does not include.", p.Name)
		cause := fmt.Sprintf("'%s' comes from %s, which this file does not include.", p.Name, Header(p, header))
		return suggestions{found[0].AtLeast(certain).Because(cause, hint)}
	}
	for _, header := range siblingHeaders(p) {
		if !header.included && slices.Contains(header.names(p), p.Name) {
			code := fmt.Sprintf(`#include "%s"`, header.name)
			edits, _ := p.AddImport(code)
			hint := fmt.Sprintf("'%s' is declared in %s, which this file does not include.", p.Name, header.name)
			return offer(edits, "Add '"+code+"'", probable, hint, "")
		}
	}
	if header, ok := otherLibraries.Home(p.Name); ok && called {
		hint := fmt.Sprintf("'%s' is not standard %s. It comes from <%s.h>, which is missing.",
			p.Name, p.Language.Title, header)
		return refuse(hint, adviceOn(header+".h"))
	}
	isOfCPlusPlus := !hasOwnHeaders(p) && slices.Contains([]string{"max", "min", "swap"}, p.Name)
	if own, _ := knownNames(p, p.Token); isOfCPlusPlus && called && !slices.ContainsFunc(own, startsLike(p.Name)) {
		return refuse("C has no function called '"+p.Name+"'.", "Write one of your own, above its first call.")
	}
	if slices.Contains(strings.Fields(otherLibraries.Builtins), p.Name) && called {
		return unportable(p)
	}
	return nil
}

// startsLike makes a test of whether a name starts with a word, whatever their case.
func startsLike(word string) func(string) bool {
	return func(name string) bool { return strings.HasPrefix(strings.ToLower(name), word) }
}

// namesFunction reports whether one of the standard library's names is a function's.
func namesFunction(name string) bool {
	others := strings.Fields("bool true false stdin stdout stderr errno va_list jmp_buf optarg optind")
	return name == strings.ToLower(name) && !strings.HasSuffix(name, "_t") && !slices.Contains(others, name)
}

// unportable mends or explains the call of a function that only some compilers have.
func unportable(p *propose.Problem) suggestions {
	hint := fmt.Sprintf("'%s' is not standard %s, and this compiler's library does not have it.",
		p.Name, p.Language.Title)
	if p.Name == "stricmp" || p.Name == "strcmpi" {
		edits := including(p, "strings", p.RenameAll(p.Token, "strcasecmp"))
		return offer(edits, "Replace '"+p.Name+"' with 'strcasecmp'", probable, hint, "Here it is called 'strcasecmp'.")
	}
	if plain, ok := strings.CutSuffix(p.Name, "_s"); ok {
		if format := p.Text(p.Token + 2); plain == "scanf" && !strings.ContainsAny(format, "sc[") {
			edits, title := p.ReplaceTokens(p.Token, 1, plain)
			return offer(edits, title, probable, hint, "Use 'scanf'.")
		}
		return refuse(hint, "Use the standard function, which takes other arguments.")
	}
	return refuse(hint, "Write a function of your own that does the job.")
}

func adviceOn(header string) string {
	switch header {
	case "cs50.h":
		return "Install the CS50 library and build with -lcs50, or work in the course's own environment."
	case "conio.h", "windows.h", "dos.h", "graphics.h":
		return "It exists only on DOS and Windows, so the code that uses it needs rewriting to build here."
	}
	return "Install its library, or put the header beside this file."
}

// includeLine has groups for what stands for "#include", and for the header with whatever is around it.
var includeLine = regexp.MustCompile(`(?i)^(#?\s*(?:include|import)\b)\s*([^/]*?(?:/\w[^/]*?)*)\s*(?:/[/*].*)?$`)

// headers mends an include that is written wrongly, and says so if its header is simply not there.
func headers(p *propose.Problem) suggestions {
	line := p.File.Code[p.Line]
	if !p.Is(explain.UnknownHeader, badInclude, badDirective, explain.UnknownType, "syntax", "missing-semicolon") {
		return nil
	}
	start := line.Span().Start
	match := includeLine.FindStringSubmatchIndex(p.File.Text[start:p.File.Lines.Span(line.Number).End])
	if match == nil {
		return nil
	}
	directive := analysis.Span{Start: start, End: start + match[3]}
	place := analysis.Span{Start: start + match[4], End: start + match[5]}
	written := p.File.Text[place.Start:place.End]
	name := strings.Trim(written, "<>\"'()[]{}; \t")
	right, confidence := meantHeader(p, name)
	if strings.HasPrefix(written, `"`) && strings.HasSuffix(written, `"`) && right != "" {
		right = `"` + strings.Trim(right, `<>"`) + `"`
	}
	if right == "" || right == written && p.Is(explain.UnknownHeader) {
		return missingHeader(p, name, strings.HasPrefix(written, "<"))
	}
	edits := propose.Replace(place, right)
	if strings.Join(strings.Fields(p.File.Text[directive.Start:directive.End]), "") != "#include" {
		edits = append(propose.Replace(directive, "#include"), edits...)
	} else if right == written {
		return nil
	}
	hint := "This include is not written quite as it must be."
	return offer(edits, "Write '#include "+right+"'", confidence, hint, "It should be '#include "+right+"'.")
}

// meantHeader returns the header that a name is or is a slip for, in its brackets or quotes, or "".
func meantHeader(p *propose.Problem, name string) (header string, confidence float64) {
	stem := func(name string) string {
		name = strings.ToLower(strings.Join(strings.Fields(name), ""))
		return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ",h")
	}
	own := stem(name)
	if _, foreign := otherLibraries.Modules[own]; foreign && len(siblingHeaders(p)) == 0 {
		return "", 0
	}
	if own == "string" && name == own && p.Counts["iostream"] > 0 && !hasOwnHeaders(p) {
		return "", 0
	}
	best := float32(0.6)
	consider := func(candidate, written string) {
		if similarity := feature.Similarity(own, stem(candidate)); similarity > best {
			best = similarity
			header = written
		}
	}
	for _, sibling := range siblingHeaders(p) {
		consider(sibling.name, `"`+sibling.name+`"`)
	}
	for _, standard := range standardHeaders(p, strings.HasSuffix(name, "h")) {
		consider(standard, "<"+standard+">")
	}
	if best < 0.75 && own != "studio" {
		return header, probable
	}
	return header, certain
}

// missingHeader says that a header is not there. It offers to drop one of which nothing is used.
func missingHeader(p *propose.Problem, name string, ofSystem bool) suggestions {
	if !p.Is(explain.UnknownHeader) {
		return nil
	}
	hint := fmt.Sprintf("The header '%s' is missing from this computer.", name)
	advice := adviceOn(name)
	isCPlusPlus := path.Ext(name) == "" || name == "iostream.h" || name == "bits/stdc++.h"
	isCPlusPlus = isCPlusPlus && !hasOwnHeaders(p)
	if isCPlusPlus {
		hint = fmt.Sprintf("'%s' is not one of C's headers.", name)
		advice = "If this program is C++, its file's name should end in '.cpp'."
	}
	_, isKnown := otherLibraries.Modules[strings.TrimSuffix(name, ".h")]
	if !ofSystem || !isKnown && !isCPlusPlus || usesUnknownNames(p) {
		return refuse(hint, advice)
	}
	title := fmt.Sprintf("Remove the include of '%s'", name)
	return offer(p.RemoveStatement(p.File.Code[p.Line].Span()), title, probable, hint, "Nothing here needs it.")
}

// usesUnknownNames reports whether some name is neither the program's own nor the standard library's.
func usesUnknownNames(p *propose.Problem) bool {
	for _, line := range p.File.Code {
		for _, t := range line.Tokens {
			if line.Tokens[0].Text == "#" || t.Kind != syntax.Name || p.IsDeclared(t.Text) {
				continue
			}
			_, standard := p.Language.Library.Home(t.Text)
			isBuiltIn := slices.Contains(strings.Fields(p.Language.Library.Builtins), t.Text)
			if !standard && !isBuiltIn {
				return true
			}
		}
	}
	return false
}
