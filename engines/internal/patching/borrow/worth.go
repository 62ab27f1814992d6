package borrow

import (
	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/patching/shrink"
)

// maxStub is the most tokens of a program that is no more than a start, and of which nothing need be kept.
const maxStub = 60

// replaces reports whether edits leave less than half of a program that is more than a stub. That is no repair, and
// would hand out another's work.
func replaces(file *syntax.File, edits analysis.Edits) bool {
	if len(file.Tokens) <= maxStub {
		return false
	}
	lost := 0
	for _, h := range shrink.Diff(syntax.Texts(file.Tokens), syntax.Texts(file.Language.Lex(edits.Apply(file.Text)))) {
		lost += h.Old.End - h.Old.Start
	}
	return 2*lost > len(file.Tokens)
}

// wasteIn counts what is useless in a program: statements that cannot be reached or that are empty, and variables that
// are given values which nothing reads. A patch can be made to look small by leaving such code behind, or by
// leaving out a header or a first value, so those count too.
func (l *Lender) wasteIn(file *syntax.File) (waste int) {
	p, err := read(file)
	if err != nil {
		return 0
	}
	written, wanted := map[*variable]bool{}, map[*variable]bool{}
	for s := range all(p.top.body) {
		var target *variable
		if !s.compound && len(s.words) > 1 && isUpdate(s.words[1].Text) {
			target = s.words[0].variable
			written[target] = true
		}
		for _, v := range variablesIn(s.words) {
			wanted[v] = wanted[v] || v != target
		}
		if s.declares != nil {
			for _, v := range variablesIn(s.declares.shape) {
				wanted[v] = wanted[v] || v != s.declares.variable
			}
		}
		if s.compound && len(s.body) == 0 && !s.labelled || textAt(s.words, 0) == ";" {
			waste++
		}
		for i := 1; i < len(s.body); i++ {
			if jumps(s.body[i-1].words) && !s.body[i].labelled {
				waste += len(s.body) - i
			}
		}
	}
	waste += len(p.unset())
	for name := range p.library {
		if home := l.homes.of(name); file.Language.HasHeaders && home != "" && !p.names[home] {
			waste++
		}
	}
	for v := range written {
		if !wanted[v] {
			waste++
		}
	}
	return waste
}

func isUpdate(operator string) bool {
	return oneOf(operator, "=", "++", "--", "+=", "-=", "*=", "/=", "%=", "//=")
}

// unset returns the local variables that are declared with no value, and then first used in a way that gives them none.
// Such a program may pass by chance.
func (p *program) unset() (found []*variable) {
	waiting := map[string]bool{}
	for s := range all(p.top.body) {
		if d := s.declares; d != nil {
			waiting[d.variable.name] = !d.variable.global && len(d.shape) == 1 && d.variable.family != "struct"
		}
		for i, v := range variablesIn(s.words) {
			if waiting[v.name] && textAt(s.words, i+1) != "=" && textAt(s.words, i-1) != "&" {
				found = append(found, v)
			}
			waiting[v.name] = false
		}
	}
	return found
}
