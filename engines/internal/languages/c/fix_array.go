package c

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/propose"
)

const arraysHint = "An array cannot be given a new value all at once with '='."

var assignsArray = says("with array type", "array type '", "invalid operands to binary")

// arrayAssignments copies, joins or compares the strings to which '=' or '+' was applied.
func arrayAssignments(r reading) suggestions {
	assignment := r.around("assign")
	target, value := assignment.Get("left"), assignment.Get("right")
	kind := r.types.TypeOf(target)
	if !r.types.IsArray(target) || assignment.Has("ERROR") || value == nil {
		return nil
	}
	isText := func(n *node) bool { return r.types.TypeOf(n) == "char*" }
	rewrite := func(confidence float64, hint, function, format string, args ...any) suggestions {
		edits := including(r.Problem, "string", propose.Replace(assignment.Span, fmt.Sprintf(format, args...)))
		advice := fmt.Sprintf("'%s' does that.", function)
		return offer(edits, fmt.Sprintf("Use '%s' on '%s'", function, target.Text()), confidence, hint, advice)
	}
	joinHint := "'+' does not join strings in C."
	if hasOwnHeaders(r.Problem) {
		joinHint = "'+' does not join arrays of characters."
	}
	switch left := value.Get("left"); {
	case kind == "char*" && assignment.Outer().Is("if", "while", "binary") && assignment.Does("=") && isText(value):
		const hint = "'=' does not compare two strings."
		return rewrite(probable, hint, "strcmp", "strcmp(%s, %s) == 0", target.Text(), value.Text())
	case !assignment.Parent.Is("statement"):
	case kind == "char*" && assignment.Does("+=") && isText(value):
		return rewrite(probable, joinHint, "strcat", "strcat(%s, %s)", target.Text(), value.Text())
	case !assignment.Does("="):
	case kind == "char*" && value.Does("+") && isText(left) && isText(value.Get("right")):
		if left.Same(target) {
			return rewrite(probable, joinHint, "strcat", "strcat(%s, %s)", target.Text(), value.Get("right").Text())
		}
		return rewrite(probable, joinHint, "snprintf", `snprintf(%[1]s, sizeof %[1]s, "%%s%%s", %[2]s, %[3]s)`,
			target.Text(), left.Text(), value.Get("right").Text())
	case kind == "char*" && overflows(r, target, value):
		return refuse(arraysHint, "'strcpy' copies a string, but '"+target.Text()+"' is too short for this one.")
	case kind == "char*" && isText(value):
		return copyString(r, assignment.Span, target.Text(), value.Text())
	case kind == "char*" && value.Is("char") && len(value.Text()) > len(`'\0'`):
		return copyString(r, assignment.Span, target.Text(), checks.AsString(value))
	case kind == r.types.TypeOf(value) && r.types.IsArray(value):
		return rewrite(likely, "'=' does not copy the items of an array.", "memcpy",
			"memcpy(%[1]s, %[2]s, sizeof %[1]s)", target.Text(), value.Text())
	}
	return nil
}

func copyString(r reading, assignment analysis.Span, target, value string) suggestions {
	edits := including(r.Problem, "string", propose.Replace(assignment, fmt.Sprintf("strcpy(%s, %s)", target, value)))
	title := fmt.Sprintf("Copy the string into '%s' with 'strcpy'", target)
	return offer(edits, title, usual, arraysHint, "'strcpy' copies a string into one.")
}

// overflows reports whether a literal is surely too long for an array.
func overflows(r reading, array, value *node) bool {
	size, err := strconv.Atoi(r.types.Declaration(array).Outer().Get("size").Text())
	text, unquoted := strconv.Unquote(value.Text())
	return err == nil && unquoted == nil && !array.Is("index") && len(text) >= size
}

// lateLists mends "a = {1, 2};" and "s[] = "text";", which are written as if they were part of the declaration.
func lateLists(r reading) suggestions {
	name, last := r.LineTokens()
	equals := name + 1
	if r.Text(equals) == "[" {
		equals = r.Closer(equals, "]") + 1
	}
	declared := r.types.Declaration(r.types.NodeAt(r.File.Tokens[name].Start))
	if declared == nil || r.Text(equals) != "=" || !declared.Parent.Is("array_declarator") {
		return nil
	}
	if r.IsKind(equals+1, syntax.String) && equals == name+3 && r.Text(equals+2) == ";" {
		return copyString(r, r.SpanOf(name, equals+1), r.Text(name), r.Text(equals+1))
	}
	end := r.Closer(equals+1, "}")
	if r.Text(equals+1) != "{" || r.Text(end+1) != ";" || end < last-1 {
		return nil
	}
	hint := "A list in braces can fill an array only where the array is declared."
	declarator := declared.Parent
	for declarator.Parent.Is("array_declarator") {
		declarator = declarator.Parent
	}
	isName := func(t syntax.Token) bool { return t.Kind == syntax.Name }
	usesNames := slices.ContainsFunc(r.File.Tokens[equals:end], isName)
	usedBetween := r.Find(r.File.TokenFrom(declarator.End), r.Text(name)) != name
	inOtherBlock := r.Opener(name, "{", "}") != r.Opener(r.File.TokenFrom(declared.Start), "{", "}")
	if usesNames || usedBetween || inOtherBlock || declarator.Parent.Is("variable") {
		return refuse(hint, "Later on, set its items one by one.")
	}
	edits := propose.Insert(declarator.End, " = "+r.TextOf(equals+1, end))
	edits = append(edits, r.RemoveStatement(r.SpanOf(name, end+1))...)
	return offer(edits, fmt.Sprintf("Move the list to the declaration of '%s'", r.Text(name)), probable, hint, "")
}

var initialisesArray = says("invalid initializer", "array initializer must be", "variable-sized object may not")

// arrayInitialisers mends a first value that an array cannot take.
func arrayInitialisers(r reading) suggestions {
	variable := r.around("variable")
	if variable == nil { // an old gcc points at the declaration's type
		variable = r.around("declaration").Find(func(n *node) bool {
			return n.Is("variable") && n.Item(0).Is("array_declarator")
		})
	}
	array, value := variable.Item(0), variable.Get("value")
	if !array.Is("array_declarator") || value == nil {
		return nil
	}
	name := array.Name()
	declaration := variable.Parent
	isText := declaration.Get("type").Text() == "char"
	thenRun := func(code string) analysis.Edits {
		line, _ := r.LineOf(r.File.TokenFrom(declaration.End) - 1)
		removal := propose.Replace(analysis.Span{Start: array.End, End: value.End}, "")
		return including(r.Problem, "string", append(removal,
			r.Writer.LineAfter(line.Tokens, r.File.Lines.Indent(declaration.Line()), code)))
	}
	const sizeHint = "An array whose size is a variable cannot be filled where it is declared."
	switch variableSized := r.Says("variable-sized"); {
	case variableSized && strings.Trim(value.Text(), `{0.}" `) == "":
		edits := thenRun(fmt.Sprintf("memset(%s, 0, sizeof %[1]s);", name))
		return offer(edits, "Zero '"+name+"' with 'memset'", likely, sizeHint, "'memset' zeroes it afterwards.")
	case variableSized && value.Is("initializer_list", "string") && len(value.Items()) > 1:
		edits := propose.Replace(array.Get("size").Span, "")
		return offer(edits, fmt.Sprintf("Let the list set the size of '%s'", name), likely, sizeHint, "")
	case variableSized:
	case isText && value.Is("char") && value.Text() != `'\0'`:
		hint := "Single quotes make one character, and an array of characters holds a string."
		edits := propose.Replace(value.Span, checks.AsString(value))
		return offer(edits, "Put the text in double quotes", certain, hint, "A string goes in double quotes.")
	case isText && r.types.TypeOf(value) == "char*" && array.Get("size") != nil:
		edits := thenRun(fmt.Sprintf("strcpy(%s, %s);", name, value.Text()))
		title := fmt.Sprintf("Copy the string into '%s' with 'strcpy'", name)
		return offer(edits, title, probable, "An array cannot start as a copy of another.", "'strcpy' copies a string.")
	}
	return nil
}
