package slips

import (
	"regexp"
	"slices"
	"strings"
)

var ordinals = map[string]string{"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}

// names mends the names that Python does not allow.
func names(a *attempt) []step {
	t, previous := a.here(), a.before()
	for _, i := range []int{a.stuck - 1, a.stuck} {
		if a.at(i).kind == number && a.at(i+1).kind == name && a.touches(i+1) {
			return a.digitFirst(i)
		}
	}
	for _, i := range []int{a.stuck - 1, a.stuck} {
		if steps := a.keywordAsName(i); len(steps) > 0 {
			return steps
		}
	}
	if a.head().is("def", "class") && a.stuck == 2 {
		return a.joinedName(1, slices.IndexFunc(a.tokens, func(t token) bool { return t.is("(", ":") }))
	}
	if equals := a.find(0, "="); a.stuck < equals && equals < len(a.tokens) && !a.head().in(typeWords) {
		if steps := a.joinedName(0, equals); len(steps) > 0 {
			return steps
		}
	}
	if previous.kind != name {
		return nil
	}
	// A name that is written properly elsewhere has been split here.
	for end := a.stuck + 1; end <= len(a.tokens) && (a.at(end-1).isAtom() || a.at(end-1).kind == keyword); end++ {
		words := strings.Fields(a.source(a.stuck-1, end))
		for _, joined := range []string{strings.Join(words, "_"), strings.Join(words, "")} {
			if a.known[joined] {
				return a.swap(0.95, a.stuck-1, end, joined).
					because(say("A name cannot have a space in it. | Write %s.", joined))
			}
		}
	}
	isOwner := previous.is("self") || a.isImported(previous.text)
	isMethod := a.known[previous.text] && t.in(commonMethods) && a.next().is("(")
	if t.kind == name && !a.head().is("def", "import", "from") && (isOwner || isMethod) {
		return fix(0.93, "Insert '.' after "+quoted(previous.text), a.gap(a.stuck, ".")).
			because(say("Something is missing between %s and %s. | Join them with a dot.", previous.text, t.text))
	}
	return nil
}

const commonMethods = "append extend insert remove pop sort reverse index count keys values items get lower upper " +
	"strip split join replace format read write close"

func (a *attempt) isImported(module string) bool {
	imports := func(s statement) bool { return s.head().is("import") && s.mentions(module) }
	return slices.ContainsFunc(a.statements, imports)
}

// rename is the step that gives a legal name to some tokens. Their other appearances follow.
func (a *attempt) rename(confidence float64, from, to int, fresh string) step {
	s := a.swap(confidence, from, to, fresh)
	s.echo = a.source(from, to)
	s.Title = say("Rename %s to %s", s.echo, fresh)
	return s
}

// digitFirst mends a number that runs into a name, which is either a name such as "1st" or a product such as "2x".
func (a *attempt) digitFirst(i int) []step {
	digits, rest := a.at(i).text, a.at(i+1).text
	fresh := strings.TrimLeft(rest, "_") + strings.TrimRight(digits, "_")
	if word := ordinals[(digits + rest)[:min(3, len(digits+rest))]]; word != "" {
		fresh = word + (digits + rest)[3:]
	}
	defines := a.at(i+2).is("=") && a.inside[i] < 0 && !a.isTest(i) || a.at(i-1).is("def", "class", "for")
	defines = defines || a.head().is("def") && a.at(i-1).is("(", ",")
	switch {
	case defines && !strings.Contains(digits, "."):
		for a.known[fresh] && !a.at(i+2).is("=") || a.known[fresh] && !a.renamedAbove(fresh) {
			fresh += "_"
		}
		return a.rename(0.85, i, i+2, fresh).because("A name cannot start with a digit. | Start it with a letter.")
	case a.known[fresh+"_"] || a.known[fresh] && fresh != rest && a.renamedAbove(fresh):
		if a.known[fresh+"_"] {
			fresh += "_"
		}
		return a.rename(0.95, i, i+2, fresh).because("A name cannot start with a digit. | Start it with a letter.")
	case a.known[rest] || a.at(i+2).is(".", "("):
		return a.insert(0.94, i+1, "*").
			because(say("Python does not read %s as a product. | Write the '*'.", digits+rest))
	case oneOf(rest, "L f d F"):
		return fix(0.9, "Remove "+quoted(rest), replace(a.at(i+1), "")).
			because("A number has no letter after it in Python. | Remove it.")
	}
	return hopeless(say("%s is neither a number nor a name, since a name cannot start with a digit.", digits+rest))
}

// renamedAbove reports whether a name first appears above this statement, as it does if an earlier step wrote it.
func (a *attempt) renamedAbove(fresh string) bool {
	return slices.ContainsFunc(a.statements[:a.index], func(s statement) bool { return s.mentions(fresh) })
}

// keywordAsName mends a keyword that is used as a variable.
func (a *attempt) keywordAsName(i int) []step {
	t, previous, next := a.at(i), a.at(i-1), a.at(i+1)
	if t.kind != keyword || t.is("return", "not") || previous.endsValue() {
		return nil
	}
	assigned := next.is("=") && (i == 0 || previous.is(".", "(", ","))
	parameter := a.head().is("def") && previous.is("(", ",") && next.is(",", ")")
	defined := previous.is("def") && next.is("(") || previous.is("for") && next.is("in")
	usedAsValue := !next.startsValue() || next.is("(", "[") && a.touches(i+1)
	if !assigned && !parameter && !defined && (!a.known[t.text+"_"] || !usedAsValue) {
		return nil
	}
	confidence := 0.85
	if a.known[t.text+"_"] {
		confidence = 0.95
	}
	return a.rename(confidence, i, i+1, t.text+"_").
		because(say("%s is one of Python's keywords, so it cannot be a name. | Choose another.", t.text))
}

var spacedName = regexp.MustCompile(`^(?:self\.)?\pL[\pL\pN_]*(?:(?: +|-)[\pL\pN_]+){1,3}$`)

// joinedName mends a name that is being defined, and has spaces or hyphens in it.
func (a *attempt) joinedName(from, to int) []step {
	written := a.source(from, to)
	isOtherSlip := a.at(from).kind == keyword || a.at(from).is("self", "print") && !a.at(from+1).is(".")
	if isOtherSlip || !spacedName.MatchString(written) {
		return nil
	}
	what := "a space"
	if strings.Contains(written, "-") {
		what = "a hyphen, which subtracts,"
		if a.known[a.at(from).text] && !a.at(from).in(Builtins) && from == 0 {
			return nil
		}
	}
	joined := strings.Join(strings.Fields(strings.ReplaceAll(written, "-", " ")), "_")
	if tight := strings.ReplaceAll(joined, "_", ""); a.mentioned(tight) && !strings.Contains(written, "-") {
		joined = tight
	}
	s := a.rename(0.9, from, to, joined)
	s.echo = ""
	s.renamed, s.newName = written, joined
	return s.because("A name cannot have " + what + " in it. | Join its words with '_'.")
}

func (a *attempt) mentioned(word string) bool {
	return slices.ContainsFunc(a.statements, func(s statement) bool { return s.mentions(word) })
}
