package c

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

func concernsFunction(p *propose.Problem) bool {
	return p.Is(explain.ConflictingType, explain.UnknownFunction, explain.ArgumentCount, explain.UnknownName)
}

// prototypes declares a function that is called above its definition, and brings a prototype into line with one.
func prototypes(r reading) suggestions {
	name := r.Name
	if r.Is(explain.ArgumentCount) {
		name = r.around("call").Name()
	}
	function := r.types.Definition(name)
	signature := checks.Signature(function)
	if name == "" || signature == nil || signature.Has("ERROR") {
		return nil
	}
	first := r.types.NodeAt(r.File.Tokens[r.Find(0, name)].Start)
	switch {
	case first.Start >= function.Start:
		return lonelyInline(r, name)
	case first.Parent.Is("function_declarator"):
		return append(lonelyInline(r, name), matchPrototype(r, first.Within("declaration"), function)...)
	case r.Is(explain.ArgumentCount), r.Is(explain.UnknownName) && !r.at.Parent.Is("argument_list"):
		return nil
	case first.Within("function") == nil || r.types.Declaration(first) != nil:
		return nil
	}
	hint := fmt.Sprintf("'%s' is used on line %d, before the compiler has met it.", name, first.Line()+1)
	title := fmt.Sprintf("Add a prototype for '%s'", name)
	edits := analysis.Edits{r.types.Prototype(function)}
	return offer(edits, title, certain, hint, "A prototype declares it in advance.")
}

// matchPrototype gives a prototype the types of its function's definition.
func matchPrototype(r reading, prototype, function *node) suggestions {
	old, signature := checks.Signature(prototype), checks.Signature(function)
	if old == nil || old.Name() != function.Name() || old.Sibling(1) != nil {
		return nil
	}
	hint := fmt.Sprintf("The prototype of '%s' on line %d does not match its definition.", old.Name(), old.Line()+1)
	advice, confidence := "", likely
	declared, defined := len(old.Get("parameters").Items()), len(signature.Get("parameters").Items())
	switch {
	case declared == 0 && defined > 0:
		advice = "Since C23, '()' means that a function has no parameters, so list them."
		if hasOwnHeaders(r.Problem) {
			advice = "'()' means that a function has no parameters, so list them."
		}
		confidence = certain
	case !r.Is(explain.ConflictingType) && declared == defined:
		return nil
	case function.Get("type").Text() == "void" && checks.ReturnedValue(function) != nil:
		return nil // it is the definition that is wrong
	}
	head := r.File.Text[function.Start:signature.End]
	edits := propose.Replace(analysis.Span{Start: prototype.Start, End: old.End}, head)
	return offer(edits, "Make the prototype of '"+old.Name()+"' match its definition", confidence, hint, advice)
}

// lonelyInline makes an inline function static, since no other file supplies the copy that it promises.
func lonelyInline(r reading, name string) suggestions {
	var edits analysis.Edits
	for _, n := range r.types.Root().Items() {
		if checks.Signature(n).Name() != name {
			continue
		}
		words := syntax.Texts(r.File.Tokens[r.File.TokenFrom(n.Start):r.File.TokenFrom(checks.Signature(n).Start)])
		if slices.Contains(words, "inline") && !slices.Contains(words, "static") {
			edits = append(edits, propose.Insert(n.Start, "static ")...)
		}
	}
	if edits == nil || !r.Is(explain.UnknownFunction) {
		return nil
	}
	hint := fmt.Sprintf("'inline' alone promises that another file defines '%s', and none does.", name)
	return offer(edits, fmt.Sprintf("Make '%s' 'static inline'", name), certain, hint, "Write 'static inline'.")
}
