package checks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
)

var mixUpWarning = regexp.MustCompile(`int-conversion|comparison between pointer and integer`)

// The compiler finds these. Where the types do not say what was meant, each likely change is tried, and the
// engine keeps the patches that end the warning.
var pointerMixUp = check{
	code:          "pointer-mix-up",
	readsWarnings: true,
	mendsErrors:   true,
	at:            []string{"call", "assign", "variable", "return", "binary"},
	hint:          "This is not the kind of value that is wanted here.",
	look: func(p *Pass, n *node) *Finding {
		if strings.HasSuffix(n.Name(), "scanf") && !Argument(n, 0).Is("char") {
			return nil
		}
		slots := p.warnedSlots(n, mixUpWarning)
		for _, s := range slots {
			if f := p.misquoted(n, s); f != nil {
				return f.surely()
			}
			if f := p.scalarParameter(n, s); f != nil {
				return f.surely()
			}
			if f := p.unformatted(n, s.value); f != nil {
				return f.surely()
			}
		}
		isNull := func(s slot) bool { return s.value.Text() == "NULL" }
		if len(slots) == 0 || slices.ContainsFunc(slots, isNull) {
			return nil
		}
		f := found(n, "This mixes up an address with the value that is stored there.")
		p.addressItems(f, slots)
		for _, s := range slots {
			p.readdress(f, n, s)
		}
		return f
	},
	examples: Examples{
		OnlyC: []string{
			`int first(int *b) { return b[0]; } § n = first(«a[n]→a»);`,
			`void bump(int *p) { ++*p; } § bump(«→&»n);`,
			`void both(int *p, int *q) { *p = *q; } § both(«→&»i, «→&»j);`,
			`void both(int *p, int *q) { *p = *q; } § both(«→&»a[i], «→&»a[j]);`,
			`int *p = «→&»n; sum = *p;`,
			`int *p = &n; sum = «→*»p;`,
			`for (i = 0; i < n; i++) sum = «a→a[i]»;`,
			`if (c == «"y"→'y'») sum++;`,
			`if (c == «"y"→'y'» || c == «"Y"→'Y'») sum++;`,
			`if («s→s[0]» == 'y') sum++;`,
			`if («s == 'yes'→strcmp(s, "yes") == 0») sum++;`,
			`char grade = «"a"→'a'»;`,
			`char name«→[]» = "Ada";`,
			`char «→*»name; name = "Ada";`,
			`int age = «"12"→12»;`,
			`«s[20] = "Ada"→strcpy(s, "Ada")»;`,
			`«char →char *»word(void) { return "yes"; } §`,
			`printf(«'#'→"#"»);`,
			`printf(«'say "hi"'→"say \"hi\""»);`,
			`printf(«→"%d", »n);`,
			`«puts(n)→printf("%d\n", n)»;`,
			`int *p = 0; n = p == 0;`,
			`if (s[i] == NULL) sum++;`,
		},
	},
}

// slot is a value, with the type that its place wants if that is known.
type slot struct {
	value  *node
	wanted string
	// parameter takes the value, if it is an argument of one of the program's own functions.
	parameter *node
}

// warnedSlots returns the parts of a node that some warning may be about.
func (p *Pass) warnedSlots(n *node, pattern *regexp.Regexp) (slots []slot) {
	warned := func(part *node) bool {
		return slices.ContainsFunc(p.warnings, func(w compiler.Warning) bool {
			holds := func(inner *node) bool { return inner.Start <= w.At && w.At < inner.End }
			inInnerCall := func(inner *node) bool { return inner.Is("argument_list") && holds(inner) }
			return holds(part) && pattern.MatchString(w.Message) && part.Find(inInnerCall) == nil
		})
	}
	left, right := sides(n)
	switch {
	case len(p.warnings) == 0:
	case n.Is("call"):
		for i, argument := range Arguments(n) {
			if parameter := p.parameterOf(n, i); warned(argument) {
				slots = append(slots, slot{argument.Inner(), parameterType(parameter), parameter})
			}
		}
	case !warned(n):
	case n.Is("assign"):
		slots = []slot{{value: right, wanted: p.TypeOf(left)}}
	case n.Is("variable"):
		slots = []slot{{value: n.Get("value"), wanted: p.DeclaredType(n.Find(isName))}}
	case n.Is("return"):
		slots = []slot{{value: n.Item(0), wanted: p.ResultOf(n.Within("function"))}}
	case n.Does(comparisons...):
		slots = []slot{{value: left, wanted: p.TypeOf(right)}, {value: right, wanted: p.TypeOf(left)}}
	}
	return slices.DeleteFunc(slots, func(s slot) bool { return s.value == nil })
}

func isName(n *node) bool { return n.Is("name") }

// inQuotes returns what stands between a literal's quotes, and whether that is one character.
func inQuotes(literal *node) (text string, single bool) {
	text = literal.Text()
	text = text[1:max(len(text)-1, 1)]
	return text, len(text) == 1 || len(text) == 2 && text[0] == '\\'
}

// AsString writes the text of a character literal in double quotes.
func AsString(literal *node) string {
	text, _ := inQuotes(literal)
	return `"` + strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, `\'`, `'`).Replace(text) + `"`
}

// misquoted words the finding for a character where a string is wanted, or the reverse.
func (p *Pass) misquoted(n *node, s slot) *Finding {
	if s.value.Text() == "NULL" && s.wanted == "char" && p.rejected { // it works where it builds
		return found(n, `NULL is a pointer, and the character that ends a string is '\0'.`).
			patch(replace(s.value, `'\0'`))
	}
	if !s.value.Is("char", "string") {
		return nil
	}
	text, single := inQuotes(s.value)
	left := n.Get("left")
	switch {
	case s.value.Is("char") && n.Is("binary") && s.wanted == "char*" && left != s.value:
		if single {
			return found(n, "%s is a whole string, and %s is one character.", left, s.value.Text()).
				patch(after(left, "[0]"))
		}
		comparison := fmt.Sprintf("strcmp(%s, %s) %s 0", left.Text(), AsString(s.value), n.Operator().Kind)
		return found(n, "A string goes in double quotes, and is compared with 'strcmp'.").
			patch(p.including("string.h", replace(n, comparison))...)
	case s.value.Is("char") && !n.Is("binary") && (s.wanted == "" || s.wanted == "char*"):
		return found(n, "Single quotes make one character, and a string is wanted here, in double quotes.").
			patch(replace(s.value, AsString(s.value))).titled("Put %s in double quotes", text)
	case s.value.Is("char") || isPointer(s.wanted) || p.scalarParameter(n, s) != nil:
		return nil
	case isNumeric(s.wanted) && s.wanted != "char" && text != "" && strings.Trim(text, "0123456789") == "":
		return found(n, "%s is a string, where a number is wanted.", s.value.Text()).patch(replace(s.value, text))
	case single && (s.wanted == "" || s.wanted == "char" || n.Is("binary")):
		return p.inSingleQuotes(n, s.value)
	case s.wanted == "char":
		return p.textInCharacter(n, s.value)
	}
	return nil
}

// inSingleQuotes words the finding for a string of one character. A condition that compares one value with several
// gets one finding, which mends them all.
func (p *Pass) inSingleQuotes(n, literal *node) *Finding {
	condition := n
	for n.Is("binary") && condition.Outer().Does(logical...) {
		condition = condition.Outer()
	}
	var edits []analysis.Edit
	for other := range condition.All("string") {
		text, single := inQuotes(other)
		isAlike := n.Is("binary") && other.Field == "right" && other.Parent.Get("left").Same(n.Get("left"))
		if single && (other == literal || isAlike) {
			edits = append(edits, replace(other, "'"+strings.NewReplacer(`\'`, `\'`, `'`, `\'`).Replace(text)+"'"))
		}
	}
	if edits[0].Span != literal.Span {
		return nil
	}
	return found(n, "%s is a string, where one character is wanted.", literal.Text()).
		patch(edits...).titled("Use single quotes, as in %s", edits[0].Text)
}

// textInCharacter words the finding for a whole string that is given to a char.
func (p *Pass) textInCharacter(n, text *node) *Finding {
	f := found(n, "A 'char' holds one character, and %s is a whole string.", text.Text())
	left := n.Get("left")
	switch {
	case n.Is("variable") && n.Item(0).Is("name"):
		return f.patch(after(n.Item(0), "[]")).titled("Make %s an array of characters", n.Item(0))
	case n.Is("return"):
		function := n.Within("function")
		return f.patch(p.Retype(function, "char*")...).titled("Make '%s' return 'char *'", function.Name())
	case !n.Is("assign"):
	case left.Is("name") && p.declaration(left) != nil:
		return f.patch(before(p.declaration(left), "*")).titled("Declare %s as 'char *'", left)
	case left.Is("index") && p.capacity(left.Get("object")).Same(left.Get("index")):
		copying := fmt.Sprintf("strcpy(%s, %s)", left.Get("object").Text(), text.Text())
		return f.patch(p.including("string.h", replace(n, copying))...).titled("Copy the string with 'strcpy'")
	}
	return nil
}

// scalarParameter words the finding for a string that is given to a char which its function prints with %s.
func (p *Pass) scalarParameter(call *node, s slot) *Finding {
	function := p.Definition(call.Name())
	if s.wanted != "char" || p.TypeOf(s.value) != "char*" || !function.Holds(s.parameter) {
		return nil
	}
	name := s.parameter.Get("declarator")
	usedAsString := func(mention *node) bool {
		format, _ := p.formatOf(mention.Within("call"))
		printed := func(c conversion) bool { return c.verb == 's' && c.argument.Inner() == mention }
		measured := p.CallsLibrary(mention.Outer().Outer(), "strlen", "strcmp", "puts")
		return measured || slices.ContainsFunc(format.conversions, printed)
	}
	if !p.variables[name].anyMention(usedAsString) {
		return nil
	}
	i := slices.Index(s.parameter.Parent.Items(), s.parameter)
	var edits []analysis.Edit
	for _, signature := range p.signaturesOf(call.Name()) {
		if parameter := signature.Get("parameters").Item(i); parameter != nil {
			edits = append(edits, after(parameter, "[]"))
		}
	}
	return found(call, "'%s' takes one character as %s, and is given a whole string.", call.Name(), name).
		patch(edits...).titled("Make the parameter %s an array of characters", name)
}

// unformatted words the finding for a number or a character that is printed with no format.
func (p *Pass) unformatted(call, value *node) *Finding {
	kind := p.TypeOf(value)
	if !p.CallsLibrary(call, "printf", "puts") || len(Arguments(call)) != 1 || verbFor(kind, false) == "" {
		return nil
	}
	f := found(call, "'%s' needs a string first, and %s is not one.", call.Name(), value)
	if call.Name() == "puts" {
		return f.patch(replace(call, fmt.Sprintf(`printf("%%%s\n", %s)`, verbFor(kind, false), value.Text())))
	}
	return f.patch(before(value, `"%`+verbFor(kind, false)+`", `))
}

// pointOrStore mends a value that is assigned to a pointer. A parameter points somewhere already, so the value is
// meant to go there.
func (p *Pass) pointOrStore(f *Finding, assignment *node) {
	pointer, value := sides(assignment)
	if p.declaration(pointer).Within("parameter_declaration") != nil || !value.Is("name", "member") {
		f.patch(before(pointer, "*"))
	} else {
		f.patch(before(value, "&"))
	}
	f.surely()
}

// addressItems adds the patch that takes the address of each item, if a call is given several in place of addresses.
func (p *Pass) addressItems(f *Finding, slots []slot) {
	var edits []analysis.Edit
	for _, s := range slots {
		if s.value.Is("index") && s.parameter != nil && s.wanted == p.TypeOf(s.value)+"*" {
			edits = append(edits, before(s.value, "&"))
		}
	}
	if len(edits) > 1 {
		f.patch(edits...)
	}
}

// readdress adds the patches that take a value's address, or follow it.
func (p *Pass) readdress(f *Finding, n *node, s slot) {
	part, kind := s.value, p.TypeOf(s.value)
	lacksAddress := kind != "" && s.wanted == kind+"*"
	switch {
	case part.Is("index") && !isPointer(kind):
		f.patch(replace(part, part.Get("object").Text())).patch(before(part, "&"))
	case isAddress(part), isDereference(part):
		f.patch(replace(part.Operator(), ""))
		f.sure = s.wanted != "" && s.wanted == p.TypeOf(part.Item(0))
	case part.Is("name") && p.IsArray(part):
		counter := part.Within("for").Get("update").Find(isName)
		if counter != nil && !p.rejected || counter != nil && s.wanted == pointee(kind) {
			f.patch(after(part, "["+counter.Text()+"]"))
		}
		if !p.rejected {
			f.patch(before(part, "*"))
		}
	case part.Is("name") && isPointer(kind):
		f.patch(before(part, "*"))
		f.sure = s.wanted == pointee(kind)
	case part.Is("name", "member") && lacksAddress && n.Is("call", "variable"):
		f.Message = say("An address is wanted here, and %s is a value.", []any{part})
		if f.sure { // the call lacks several
			f.Patches[0].Edits = append(f.Patches[0].Edits, before(part, "&"))
		} else {
			f.patch(before(part, "&")).surely()
		}
	case lacksAddress && n.Is("assign") && p.rejected:
		p.pointOrStore(f, n)
	case part.Is("name") && n.Is("call") && !p.rejected:
		f.patch(before(part, "&"))
	}
}
