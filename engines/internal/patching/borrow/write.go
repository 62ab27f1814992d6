package borrow

import (
	"slices"
	"strings"
)

// writer turns a candidate into text. What comes from the program is written as it was, with its comments, and is
// only indented anew if it has moved to another block.
type writer struct {
	style
	out strings.Builder
	// at is where in the program's text the last thing written ended, or -1 if that thing is new.
	at     int
	closed bool // the last thing written is a closing brace
	listed map[*declarationList]bool
}

func (s style) write(p *program, top []*node) string {
	w := &writer{style: s, at: len(p.prologue), listed: map[*declarationList]bool{}}
	for n := range nodes(top) {
		if n.declares != nil && n.declares.list != nil {
			w.listed[n.declares.list] = false
		}
	}
	w.block(&node{body: top}, "")
	return p.prologue + strings.TrimPrefix(w.out.String(), s.ending) + p.epilogue
}

func (w *writer) add(text string) {
	w.out.WriteString(text)
	w.closed = false
}

func (w *writer) newLine(indent string) {
	w.add(w.ending + indent)
	w.at = -1
}

// lead writes the text before something of the program's, which is to have an indentation if it starts a line.
func (w *writer) lead(m margins, indent string) {
	last := strings.LastIndexAny(m.lead, "\r\n")
	rest := m.lead[last+1:]
	old := rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]
	switch {
	case last < 0 && m.from == w.at:
		w.add(m.lead)
	case last < 0:
		w.newLine(indent)
		w.add(strings.TrimLeft(m.lead, " \t"))
	case old == indent:
		w.add(m.lead)
	default:
		comments := strings.SplitAfter(m.lead[:last+1], "\n")
		for i, line := range comments[1:] {
			if text, ok := strings.CutPrefix(line, old); ok && strings.TrimSpace(text) != "" {
				comments[i+1] = indent + text
			}
		}
		w.add(strings.Join(comments, "") + indent + rest[len(old):])
	}
}

func (w *writer) trail(m margins) {
	w.out.WriteString(m.trail)
	w.at = m.to
}

// shifted returns an indentation after the block around it has moved from one indentation to another.
func (w *writer) shifted(indent, from, to string) string {
	if rest, ok := strings.CutPrefix(indent, from); ok {
		return to + rest
	}
	if from == to {
		return indent
	}
	return to
}

// block writes the body of a statement that has an indentation.
func (w *writer) block(owner *node, outer string) {
	from, indent := "", outer
	if owner.compound {
		indent += w.unit
	}
	if owner.own != nil {
		from = owner.own.indent
		if i := slices.IndexFunc(owner.own.body, func(s *statement) bool { return breaks(s.lead) }); i >= 0 {
			indent = w.shifted(owner.own.body[i].indent, from, outer)
		}
	}
	for i, n := range owner.body {
		inner := indent
		if n.own != nil && n.own.parent == owner.own && (owner.own != nil || !owner.compound) {
			if breaks(n.own.lead) && !n.removed {
				indent = w.shifted(n.own.indent, from, outer)
				inner = indent
			} else if n.own.from == w.at && !w.language.Offside {
				inner = w.shifted(n.own.indent, from, outer)
			}
		}
		switch {
		case n.removed:
			w.comments(n, inner)
		case n.declares != nil:
			w.declaration(owner.body, i, inner)
		default:
			next := present(owner.body[i+1:])
			w.statement(n, inner, len(next) > 0 && next[0].continues)
		}
	}
}

// comments writes those of a statement that has been removed.
func (w *writer) comments(n *node, indent string) {
	if n.own == nil || n.own.initialises != nil {
		return
	}
	if d := n.declares; d != nil {
		if _, written := w.listed[d.list]; written {
			return
		}
		w.listed[d.list] = true
	}
	for _, m := range []*margins{&n.own.margins, n.own.open, n.own.close} {
		if m == nil || m.from == m.to {
			continue
		}
		if lead := strings.TrimRight(m.lead, " \t\r\n"); breaks(lead) {
			w.add(lead)
			w.at = -1
		}
		if trail := strings.TrimSpace(m.trail); trail != "" {
			w.newLine(indent)
			w.add(trail)
		}
	}
}

func (w *writer) statement(n *node, indent string, continued bool) {
	s := n.own
	written := s != nil && s.initialises == nil
	switch {
	case len(n.words) == 0: // a block that stands alone
	case written && (n.continues || !s.continues):
		w.lead(s.margins, indent)
	case n.continues && w.closed && !w.elseApart:
		w.add(" ")
	case written:
		w.at = -1
		w.lead(s.margins, indent)
	case n.defines && w.out.Len() > 0:
		w.add(w.ending)
		w.newLine(indent)
	default:
		w.newLine(indent)
	}
	w.add(w.spell(n.words))
	if s != nil && s.open != nil {
		if len(n.words) > 0 {
			w.trail(s.margins)
		}
		w.bracedBlock(n, indent)
		return
	}
	braced := n.compound && w.needsBraces(n, continued)
	if braced && !w.braceApart && w.beforeBraces {
		w.add(" ")
	}
	if braced && !w.braceApart {
		w.add("{")
	}
	w.at = -1
	if written {
		w.trail(s.margins)
	}
	if braced && w.braceApart {
		w.newLine(indent)
		w.add("{")
	}
	if braced || w.language.Offside && n.compound && reshaped(n) {
		w.at = -1
	}
	w.block(n, indent)
	if braced {
		w.newLine(indent)
		w.add("}")
		w.closed = true
	}
}

// bracedBlock writes a body between the program's own braces.
func (w *writer) bracedBlock(n *node, indent string) {
	s := n.own
	brace := func(m margins, text string) {
		rest := m.lead[strings.LastIndexAny(m.lead, "\r\n")+1:]
		own := s.indent
		if breaks(m.lead) {
			own = rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]
		}
		w.lead(m, w.shifted(own, s.indent, indent))
		w.add(text)
		w.trail(m)
	}
	brace(*s.open, "{")
	w.block(n, indent)
	brace(*s.close, "}")
	w.closed = s.close.trail == ""
}

// reshaped reports whether a statement holds other statements than it did in the program.
func reshaped(n *node) bool {
	return n.own == nil || !slices.EqualFunc(present(n.body), n.own.body, func(child *node, s *statement) bool {
		return child.own == s
	})
}

// needsBraces reports whether a statement that the program gives no braces must have them, or would mislead without.
func (w *writer) needsBraces(n *node, continued bool) bool {
	if w.language.Offside || n.labelled {
		return false
	}
	body := present(n.body)
	starts := func(n *node) bool { return !n.continues }
	if len(body) == 0 || body[0].declares != nil || slices.ContainsFunc(body[1:], starts) {
		return true
	}
	if n.own == nil {
		mayGoWithout := oneOf(textAt(n.words, 0), "if", "else", "for", "while")
		return !mayGoWithout || body[0].compound && (n.braced || continued || len(body) > 1)
	}
	for inner := range nodes(body) { // an "else" must not come to belong to another "if"
		if textAt(inner.words, 0) == "if" && inner.own == nil && continued {
			return true
		}
	}
	return body[0].compound && reshaped(n)
}

// declaration writes one variable's. Those that were declared together stay so, while they have the same type.
func (w *writer) declaration(list []*node, i int, indent string) {
	n := list[i]
	d := n.declares
	together := func(others []*node, at int) bool {
		if len(others) == 0 || d.list == nil {
			return false
		}
		other := others[at].declares
		return other != nil && other.list == d.list && sameWords(other.typed, d.typed)
	}
	before, after := present(list[:i]), present(list[i+1:])
	code := slices.Concat(d.shape, n.value)
	if together(before, len(before)-1) {
		w.add(d.separator + w.spell(code))
	} else {
		if d.list == nil || w.listed[d.list] {
			w.newLine(indent)
		} else {
			w.lead(d.list.margins, indent)
			w.listed[d.list] = true
		}
		space := " "
		if last := d.typed[len(d.typed)-1]; !last.borrowed && last.End+len(code[0].gap) == code[0].Start {
			space = code[0].gap
		}
		w.add(w.spell(d.typed) + space + w.spell(code))
	}
	if together(after, 0) {
		return
	}
	sameList := func(other *node) bool { return other.declares != nil && other.declares.list == d.list }
	if d.list == nil || slices.ContainsFunc(after, sameList) {
		w.add(";")
		w.at = -1
		return
	}
	w.add(d.list.ending)
	w.trail(d.list.margins)
}
