package c

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"darn/analysis"
	"darn/analysis/internal/languages/c/survey"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// This file tells the errors that are mistakes from those that a flag of the project's build could explain.

// sieve judges what a compiler said of one text in a project.
type sieve struct {
	project
	tree     *survey.Project
	file     *syntax.File
	source   *survey.File
	isHeader bool
	// blind says that the compiler may have missed declarations, or read the file in the wrong dialect. Then only
	// a plain slip is believed.
	blind bool
	// lacksOnlySettings says that it is blind only for want of a header that the build writes, such as config.h.
	lacksOnlySettings bool
}

func (c *compiler) newSieve(p project, s findings, text string) (*sieve, error) {
	if p.guess == nil {
		p.guess = &guess{}
	}
	v := &sieve{project: p, tree: survey.Of(p.root), source: survey.Scan(text), isHeader: c.isHeader(p.path)}
	if len(s.errors)+len(s.implicit) == 0 {
		return v, nil
	}
	var err error
	v.file, err = c.Syntax.Parse(text)
	if p.known {
		return v, err
	}
	namesStandard := slices.ContainsFunc(c.options.Flags, func(f string) bool { return strings.HasPrefix(f, "-std=") })
	v.blind = p.guess.unsure || !v.tree.Whole || v.tree.ForcesHeader ||
		v.isHeader || v.tree.IsIncluded(p.path) || v.isUnset("_GNU_SOURCE") ||
		c.ManyStandards && v.tree.NamesStandard && !namesStandard || slices.ContainsFunc(s.errors, isInHeader)
	isLibrary := func(header string) bool { return !generated.MatchString(header) }
	v.lacksOnlySettings = !v.blind && !slices.ContainsFunc(p.guess.absent, isLibrary)
	v.blind = v.blind || len(p.guess.absent) > 0
	return v, err
}

func isInHeader(e toolchain.Error) bool { return strings.HasPrefix(e.Message, inHeader) }

// sift sorts a compiler's errors into the certain and the doubtful, and says what is left unchecked.
func (c *compiler) sift(p project, s findings, text string) (toolchain.Report, error) {
	var report toolchain.Report
	v, err := c.newSieve(p, s, text)
	if err != nil {
		return report, err
	}
	for _, e := range s.errors {
		// Bad syntax may only follow from an earlier error that is in doubt.
		follows := slices.ContainsFunc(report.Doubtful, func(other toolchain.Error) bool { return !isInHeader(other) })
		if v.isCertain(e, follows || v.blind && e.Phase == toolchain.Parsing && len(report.Errors) > 0) {
			report.Errors = append(report.Errors, e)
		} else {
			report.Doubtful = append(report.Doubtful, e)
			v.blind = true
		}
	}
	if len(report.Errors) == 0 && slices.ContainsFunc(report.Doubtful, isInHeader) {
		report.Errors = toolchain.Obvious(v.file)
	}
	for _, call := range v.strayCalls(s) {
		switch {
		case len(s.errors) == 0 && v.mustBeDefinedHere(call):
			report.Unlinked = true
		case len(s.errors) > 0 && v.isSlipForOwnName(call): // the file cannot be linked, to make sure
			report.Errors = append(report.Errors, call)
		default:
			report.Doubtful = append(report.Doubtful, call)
		}
	}
	slices.SortStableFunc(report.Errors, func(a, b toolchain.Error) int { return a.At - b.At })
	if !v.blind {
		report.Warnings = s.warnings
	}
	report.Gap = v.gap(report.Doubtful, text)
	report.Doubtful = append(report.Doubtful, v.absentHeaders()...)
	return report, nil
}

var (
	aboutName = regexp.MustCompile(`^'(\w+)' (?:undeclared|was not declared|has not been declared|is not a member|` +
		`(?:in .* )?does not name a)|(?:undeclared identifier|unknown type name|no (?:member|type|template) named|` +
		`(?:implicit declaration of|undeclared(?: library)?) function) '(\w+)'`)
	suggestion = regexp.MustCompile(`(?:did you mean|suggested alternative:) '(?:[^']*[ :])?(\w+)'`)
	// ofDialect matches what another standard or extension would accept.
	ofDialect = regexp.MustCompile(`-std=|-f(?:ms-|blocks|coroutines|concepts|openmp|exceptions)|` +
		`\bC(?:\+\+\d\w|2\w)\b|target specific option|unknown register|'bool' cannot be`)
	// ofShape matches the misuse of a structure or a function whose declaration the compiler has read.
	ofShape   = regexp.MustCompile(`no member named|is a pointer; did you|^too (?:few|many) arguments to function`)
	generated = regexp.MustCompile(`(?i)config|version|export`)
	relaxable = regexp.MustCompile(`\[-(?:W[^e]|fpermissive)`)
	macroLike = regexp.MustCompile(`^_*[A-Z][A-Z\d_]+$|^__`)
)

// nameIn returns the name that a message says is unknown, or "".
func nameIn(e toolchain.Error) string {
	if match := aboutName.FindStringSubmatch(e.Message); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// said returns a message together with its notes.
func said(e toolchain.Error) string {
	all := e.Message
	for _, note := range e.Notes {
		all += "\n" + note.Message
	}
	return all
}

func (v *sieve) isCertain(e toolchain.Error, follows bool) bool {
	line := v.file.Lines.At(e.At)
	if isInHeader(e) {
		return false
	}
	if strings.HasPrefix(strings.TrimSpace(v.file.Lines.Text(line)), "#") && e.Phase == toolchain.Parsing {
		isMisspelt := v.guess.misspelt != "" && strings.Contains(e.Message, v.guess.misspelt)
		return isMisspelt || strings.HasPrefix(e.Message, "invalid preprocessing directive")
	}
	near := analysis.Span{Start: v.file.Lines.Span(max(line-1, 0)).Start, End: v.file.Lines.Span(line).End}
	tokens := v.file.Tokens[v.file.TokenFrom(near.Start):v.file.TokenFrom(near.End)]
	name := nameIn(e)
	isUnset := func(t syntax.Token) bool { return v.isUnset(t.Text) && t.Start >= v.file.Lines.Span(line).Start }
	if slices.ContainsFunc(tokens, isUnset) || ofDialect.MatchString(said(e)) {
		return false
	}
	if v.tree.Relaxes && relaxable.MatchString(e.Message) {
		return name != "" && v.isSlip(e, name)
	}
	isOfShape := v.lacksOnlySettings && !follows && ofShape.MatchString(e.Message)
	needsProof := v.blind && !isOfShape || v.source.IsConditional(e.At)
	switch {
	case name != "" && v.maySupply(name, near):
		return false
	case name != "" && (needsProof || macroLike.MatchString(name)):
		return v.isSlip(e, name)
	case name != "":
		return !slices.Contains(v.guess.macros, name)
	case slices.ContainsFunc(tokens, v.mayBeUnknownMacro):
		return false
	case !needsProof:
		return true
	}
	parserAgrees := slices.ContainsFunc(v.file.Unparsed, near.Touches) ||
		slices.ContainsFunc(v.file.Missing, func(t syntax.Token) bool { return near.Touches(t.Span) })
	return e.Phase == toolchain.Parsing && parserAgrees && !follows
}

// isUnset reports whether the build may define a macro that darn has not.
func (v *sieve) isUnset(macro string) bool {
	return !v.known && v.tree.MayDefine(macro) && !slices.Contains(v.guess.macros, macro) && !v.source.Defines(macro)
}

func (v *sieve) mayBeUnknownMacro(t syntax.Token) bool {
	if t.Text == "NULL" || !macroLike.MatchString(t.Text) {
		return false
	}
	isInHeader := func(header string) bool { return len(survey.Read(header).Mentions(t.Text)) > 0 }
	return v.blind || !declaredHere(v.file, t.Text) && !slices.ContainsFunc(v.guess.headers, isInHeader)
}

// maySupply reports whether a name is in code that the compiler may have skipped for want of a flag.
func (v *sieve) maySupply(name string, use analysis.Span) bool {
	// An everyday word is somewhere in most large files, with another meaning.
	isEveryday := !strings.ContainsAny(name, "_ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	visible := v.file.Visible(use)
	for _, key := range []string{name, "." + name} {
		if symbol, ok := visible[key]; ok && v.source.IsConditional(symbol.At) {
			return true
		}
	}
	isSkippable := func(at int) bool { return (at < use.Start || at > use.End) && v.source.IsConditional(at) }
	if !isEveryday && slices.ContainsFunc(v.source.Mentions(name), isSkippable) {
		return true
	}
	return slices.ContainsFunc(v.guess.headers, func(path string) bool {
		if isEveryday && !v.blind && !v.tree.Holds(path) {
			return false
		}
		header := survey.Read(path)
		return slices.ContainsFunc(header.Mentions(name), header.IsConditional)
	})
}

// isSlip reports whether an unknown name is used once, is nowhere else in the project, and is nearly a known one.
func (v *sieve) isSlip(e toolchain.Error, name string) bool {
	isLone := len(v.source.Mentions(name)) == 1 && !v.tree.MentionsElsewhere(name, v.path)
	return isLone && v.meant(e, name) != "" && (!macroLike.MatchString(name) || !v.tree.Says(name))
}

// meant returns the known name that an unknown one is a slip for, or "".
func (v *sieve) meant(e toolchain.Error, name string) string {
	fits := func(other string) bool {
		// A program often names a variable after a missing library's type, with other capitals.
		hasOtherCapitals := strings.EqualFold(name, other) || edlib.OSADamerauLevenshteinDistance(name, other) > 1
		return isOneSlip(name, other) && (len(v.guess.absent) == 0 || !hasOtherCapitals)
	}
	if match := suggestion.FindStringSubmatch(said(e)); match != nil && fits(match[1]) {
		return match[1]
	}
	for _, symbol := range v.file.Visible(analysis.Span{Start: e.At, End: e.At}) {
		if fits(symbol.Name) && v.file.Lines.At(symbol.At) != v.file.Lines.At(e.At) {
			return symbol.Name
		}
	}
	return ""
}

func (v *sieve) isSlipForOwnName(e toolchain.Error) bool {
	name := nameIn(e)
	meant := v.meant(e, name)
	return v.isSlip(e, name) && (declaredHere(v.file, meant) || v.tree.MentionsElsewhere(meant, v.path))
}

// isOneSlip reports whether two names differ by one letter, or only in their capitals. Names that are short, or that
// differ in a digit, are often both real.
func isOneSlip(a, b string) bool {
	const shortest = 4
	withoutDigits := func(name string) string {
		return strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				return -1
			}
			return r
		}, name)
	}
	if max(len(a), len(b)) < shortest || withoutDigits(a) == withoutDigits(b) {
		return false
	}
	return edlib.OSADamerauLevenshteinDistance(strings.ToLower(a), strings.ToLower(b)) <= 1
}

// strayCalls returns the first call of each function that has no declaration, and that nothing in the project defines.
func (v *sieve) strayCalls(s findings) (calls []toolchain.Error) {
	for _, warning := range s.warnings {
		call := toolchain.Error{At: warning.At, Message: warning.Message, Phase: toolchain.Meaning}
		name := nameIn(call)
		isNew := !slices.ContainsFunc(calls, func(other toolchain.Error) bool { return nameIn(other) == name })
		if !isNew || !slices.Contains(s.implicit, name) || declaredHere(v.file, name) {
			continue
		}
		if !v.tree.MentionsElsewhere(name, v.path) {
			calls = append(calls, call)
		}
	}
	return calls
}

// mustBeDefinedHere reports whether a stray call is a mistake unless the standard library has the function.
func (v *sieve) mustBeDefinedHere(call toolchain.Error) bool {
	name := nameIn(call)
	if v.isUnset(name) || v.maySupply(name, v.file.Lines.Span(v.file.Lines.At(call.At))) {
		return false
	}
	isClosed := !v.blind && !v.tree.LinksLibraries && !v.source.IsConditional(call.At) && !macroLike.MatchString(name)
	return isClosed || v.isSlip(call, name)
}

// undefinedCalls returns the stray calls that the linker could not find either.
func (c *compiler) undefinedCalls(p project, s findings, text, output string) (found []toolchain.Error, err error) {
	v, err := c.newSieve(p, s, text)
	if err != nil {
		return nil, err
	}
	var missed []string
	for _, match := range undefined.FindAllStringSubmatch(output, -1) {
		missed = append(missed, match[1]+match[2]+match[3])
	}
	for _, call := range v.strayCalls(s) {
		if name := nameIn(call); slices.Contains(missed, name) && v.mustBeDefinedHere(call) {
			message := fmt.Sprintf("undefined reference to '%s'", name)
			found = append(found, toolchain.Error{At: call.At, Message: message, Phase: toolchain.Linking})
		}
	}
	return found, nil
}
