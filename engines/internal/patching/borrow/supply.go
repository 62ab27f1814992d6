package borrow

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// borrowedNames returns the words in a statement, and in all that it holds, that come from the solution and may name
// something that is defined outside the function.
func borrowedNames(n *node) (words []word) {
	note := func(list []word) {
		for i := range list {
			w := &list[i]
			if w.borrowed && (w.mentions != nil || w.Kind == syntax.Name && (w.variable == nil || w.variable.global)) {
				words = append(words, *w)
			}
		}
	}
	for inner := range nodes([]*node{n}) {
		note(inner.words)
		note(inner.value)
		if d := inner.declares; d != nil {
			note(d.typed)
			note(d.shape)
		}
	}
	return words
}

// supply adds the definitions and imports that borrowed code needs, and that the program lacks.
func (b *builder) supply(top []*node) []*node {
	top = b.define(top, false, map[*statement]bool{})
	novel := map[string]bool{}
	for _, w := range borrowedNames(&node{body: top}) {
		if w.Kind == syntax.Name && w.variable == nil && !b.own.library[w.Text] {
			novel[w.Text] = true
		}
	}
	if len(novel) == 0 {
		return top
	}
	at := 0
	for i, n := range top {
		if n.own != nil && (n.own.imports || textAt(n.words, 0) == "package" || i == 0 && len(n.words) == 1) {
			at = i + 1
		}
	}
	for _, s := range slices.Backward(slices.Collect(all(b.lent.top.body))) {
		has := func(own *statement) bool { return sameWords(own.words, s.words) }
		if s.imports && !slices.ContainsFunc(b.own.top.body, has) && b.provides(s, novel) {
			top = slices.Insert(top, at, borrowed(s, b.renamed(s.words)))
		}
	}
	return top
}

// homes remembers where the library's names are.
type homes struct {
	library Library
	known   map[string]string
}

// of returns the header, module or package that has a name, or nothing if that is not known.
func (h homes) of(name string) string {
	if _, ok := h.known[name]; !ok {
		h.known[name], _ = h.library.Home(name)
	}
	return h.known[name]
}

// provides reports whether an import may be where one of some names comes from.
func (b *builder) provides(s *statement, names map[string]bool) bool {
	texts := textsOf(s.words)
	if slices.ContainsFunc(texts, func(text string) bool { return names[text] }) {
		return true
	}
	for name := range names {
		home, wholesale := b.homes.of(name), texts[0] == "#" || slices.Contains(texts, "*")
		if wholesale && !b.own.names[name] && (home == "" || strings.Contains(strings.Join(texts, ""), home)) {
			return true
		}
	}
	return false
}

// define puts each definition before the first statement that needs it. A class's member goes into the class.
func (b *builder) define(list []*node, inClass bool, done map[*statement]bool) []*node {
	for i := 0; i < len(list); i++ {
		n := list[i]
		if n.own != nil && n.own.fixed && n.compound && n.own.routine == nil && !b.own.file.Language.Offside {
			n.body = b.define(n.body, true, done)
		}
		for _, v := range variablesIn(borrowedNames(n)) {
			d := v.definition
			inlined := v.role == syntax.Macro && d != nil && len(d.words) == 4 && b.names[v] == d.words[3].Text
			if d == nil || done[d] || b.counterparts[v] != nil || inlined || v.role == syntax.Member || b.isEntry(d) {
				continue
			}
			if inClass && d.parent == nil || b.inOtherClass(d) {
				continue
			}
			done[d] = true
			for i > 0 && list[i].continues {
				i--
			}
			list = slices.Insert(list, i, b.borrow(d))
			i-- // what it needs in its turn goes before it
			break
		}
	}
	return list
}

// inOtherClass reports whether a definition is in a class that the program lacks, and so comes with that class.
func (b *builder) inOtherClass(d *statement) bool {
	class := d.parent
	holdsPair := func(p *pair) bool { return p.lent.definition != nil && encloses(class, p.lent.definition) }
	return class != nil && class.fixed && class.routine == nil && !slices.ContainsFunc(b.pairs, holdsPair)
}

func (b *builder) isEntry(d *statement) bool { return d.routine != nil && !d.routine.called }

// afterDefinitions returns the place after the last function.
func afterDefinitions(list []*node) (at int) {
	for i, n := range list {
		if n.own != nil && n.own.fixed && (n.compound || n.own.imports) {
			at = i + 1
		}
	}
	return at
}

// updatePrototypes gives a function's prototype its new head.
func (b *builder) updatePrototypes(top []*node) {
	for _, function := range top {
		if function.own == nil || function.own.routine == nil || sameWords(function.words, function.own.words) {
			continue
		}
		for _, n := range top {
			brackets := outermost(n.words, "(")
			named := len(brackets) == 1 && textAt(n.words, brackets[0]-1) == function.own.routine.name()
			if named && n.own != nil && n.own.fixed && !n.compound {
				n.words = append(slices.Clone(function.words), symbol(";"))
			}
		}
	}
}
