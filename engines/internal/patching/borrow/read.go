package borrow

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// reader turns a tree into statements. It passes over the text once, so that each byte has one owner.
type reader struct {
	*program
	words []word // one for each token
	at    int
}

func read(file *syntax.File) (*program, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	p := &program{file: file, top: &routine{}}
	p.routines = []*routine{p.top}
	r := &reader{program: p, words: p.resolve(root)}
	if len(file.Tokens) > 0 {
		r.at = file.Lines.Span(file.Lines.At(file.Tokens[0].Start)).Start
	}
	if r.at == 0 && strings.HasPrefix(file.Text, analysis.ByteOrderMark) {
		r.at = len(analysis.ByteOrderMark)
	}
	p.prologue = file.Text[:r.at]
	p.top.body = r.list(root.Children, nil)
	p.epilogue = file.Text[r.at:]
	p.study()
	return p, nil
}

// between returns the words from one offset to another.
func (r *reader) between(start, end int) []word {
	first, last := r.file.TokenFrom(start), r.file.TokenFrom(end)
	return r.words[first:max(first, last):max(first, last)]
}

// take passes over some words, and returns the text around them.
func (r *reader) take(words []word) margins {
	text, end := r.file.Text, words[len(words)-1].End
	m := margins{lead: text[min(r.at, words[0].Start):words[0].Start], from: r.at}
	if r.at == len(r.prologue) { // the first line is written like any other, and then its line end is cut
		m.lead = r.file.Lines.Ending() + m.lead
	}
	next := len(text)
	if i := r.file.TokenFrom(end); i < len(r.words) {
		next = r.words[i].Start
	}
	m.trail = trailOf(text[end:next], next == len(text))
	m.to = end + len(m.trail)
	r.at = m.to
	return m
}

// trailOf returns as much of the text between two tokens as belongs to the first one's line, if that line ends.
func trailOf(gap string, last bool) string {
	for i := 0; i < len(gap); i++ {
		rest := gap[i:]
		switch {
		case rest[0] == '\r' || rest[0] == '\n':
			return gap[:i]
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			i += strings.Index(rest[2:], "*/") + 3
		case rest[0] != ' ' && rest[0] != '\t' && strings.ContainsAny(rest, "\r\n"):
			return gap[:i+strings.IndexAny(rest, "\r\n")]
		}
	}
	if last {
		return gap
	}
	return ""
}

func (r *reader) list(nodes []*syntax.Node, parent *statement) (list []*statement) {
	for _, n := range nodes {
		list = append(list, r.statements(n, n.Start, parent)...)
	}
	return list
}

func (r *reader) begin(words []word, parent *statement) *statement {
	indent := r.file.Lines.Indent(r.file.Lines.At(words[0].Start))
	return &statement{words: words, parent: parent, margins: r.take(words), indent: indent}
}

// statements reads a node whose first word is at an offset, which is before the node if that word is "else".
func (r *reader) statements(n *syntax.Node, start int, parent *statement) []*statement {
	words := r.between(max(start, r.at), n.End)
	if len(words) == 0 {
		return nil
	}
	if n.Is("decorated_definition") {
		return r.statements(n.Get("definition"), start, parent)
	}
	if n.Is("case_statement", "switch_block_statement_group") {
		return r.labelled(n, words, parent)
	}
	if body := bodyOf(n); body != nil {
		return r.compound(n, body, start, parent)
	}
	if next := r.file.TokenFrom(n.End); textAt(r.words, next) == ";" && words[len(words)-1].Text != ";" {
		words = r.between(words[0].Start, r.words[next].End)
	}
	if list := r.declarations(n, words, parent); list != nil {
		return list
	}
	s := r.begin(words, parent)
	s.imports = oneOf(words[0].Text, "import", "from") || words[0].Text == "#" && textAt(words, 1) == "include"
	docstring := n.Is("statement") && len(n.Children) == 1 && n.Item(0).Is("string")
	outside := !r.file.Language.Offside && n.Within("function") == nil
	definesType := oneOf(words[0].Text, "struct", "union", "enum") && textAt(words, 2) == "{"
	s.fixed = s.imports || definesType || docstring || outside || oneOf(words[0].Text, "assert", "#", "typedef")
	return []*statement{s}
}

// bodyOf returns what a compound statement or a clause holds, or nil.
func bodyOf(n *syntax.Node) *syntax.Node {
	if n.Is("block") {
		return n
	}
	if strings.HasSuffix(n.Kind, "_specifier") || n.Is("enum_declaration") {
		return nil
	}
	for _, child := range n.Children {
		if oneOf(child.Field, "body", "consequence") || child.Is("block") && strings.HasSuffix(n.Kind, "_clause") {
			return child
		}
	}
	return nil
}

// compound reads a compound statement, and the clauses that continue it.
func (r *reader) compound(n, body *syntax.Node, start int, parent *statement) []*statement {
	list := []*statement{r.clause(r.between(start, body.Start), body, n, parent)}
	for _, child := range n.Children {
		if body == n || child.Start < body.End {
			continue
		}
		var more []*statement
		if n.Is("do") {
			more = []*statement{r.begin(r.between(r.at, n.End), parent)}
		} else {
			more = r.continuation(child, parent)
		}
		if len(more) > 0 {
			more[0].continues = true
		}
		list = append(list, more...)
	}
	return list
}

// continuation reads a clause. Some grammars have a node for "else", and others have only the statement after it.
func (r *reader) continuation(n *syntax.Node, parent *statement) []*statement {
	words := r.between(r.at, n.End)
	if len(words) == 0 {
		return nil
	}
	start := words[0].Start
	if words[0].Text != "else" || r.file.Language.Offside {
		return r.statements(n, start, parent)
	}
	if n.Is("else") && len(n.Children) == 1 {
		n = n.Children[0]
	}
	if n.Is("if") {
		return r.statements(n, start, parent)
	}
	return []*statement{r.clause(words[:1:1], n, n, parent)}
}

// clause reads a head and its body.
func (r *reader) clause(head []word, body, whole *syntax.Node, parent *statement) *statement {
	inside := r.between(body.Start, body.End)
	s := &statement{parent: parent, indent: r.file.Lines.Indent(whole.Line())}
	if len(head) > 0 {
		s = r.begin(head, parent)
	}
	s.compound = true
	s.fixed = whole.Is("function", "class", "interface_declaration") && whole.Within("function") == nil
	switch {
	case r.file.Language.Offside:
		s.body = r.list(body.Children, s)
	case textAt(inside, 0) == "{" && textAt(inside, len(inside)-1) == "}":
		open := r.take(inside[:1])
		if len(head) == 0 {
			s.margins = margins{lead: open.lead, from: open.from, to: open.from}
		}
		s.body = r.list(body.Children, s)
		closing := r.take(inside[len(inside)-1:])
		s.open, s.close = &open, &closing
	default:
		s.body = r.statements(body, body.Start, s)
	}
	if s.fixed && whole.Is("function") {
		r.define(s, whole.Name())
	}
	return s
}

// define records a function as a routine.
func (r *reader) define(s *statement, name string) {
	s.routine = &routine{definition: s, body: s.body}
	r.routines = append(r.routines, s.routine)
	for _, v := range variablesIn(s.words) {
		if v.name == name && v.role == syntax.Function && s.routine.variable == nil {
			s.routine.variable = v
		} else if v.role == syntax.Variable && !v.global && !slices.Contains(s.routine.parameters, v) {
			s.routine.parameters = append(s.routine.parameters, v)
		}
	}
}

// labelled reads a case of a switch.
func (r *reader) labelled(n *syntax.Node, words []word, parent *statement) []*statement {
	colons := outermost(words, ":")
	if len(colons) == 0 {
		return []*statement{r.begin(words, parent)}
	}
	s := r.begin(words[:colons[0]+1:colons[0]+1], parent)
	s.compound, s.labelled = true, true
	s.body = r.list(n.Children, s)
	return []*statement{s}
}

// declarations splits a declaration of variables. It returns nil for any other statement.
func (r *reader) declarations(n *syntax.Node, words []word, parent *statement) (list []*statement) {
	other := func(child *syntax.Node) bool { return child.Field != "declarator" }
	declarators := slices.DeleteFunc(slices.Clone(n.Children), other)
	if !n.Is("declaration", "field_declaration") || len(declarators) == 0 || words[len(words)-1].Text != ";" {
		return nil
	}
	typed := r.between(words[0].Start, declarators[0].Start)
	plain := len(typed) > 0 && !slices.Contains(textsOf(typed), "{")
	for _, d := range declarators {
		v := declaredBy(r.between(d.Start, d.End))
		plain = plain && v.variable != nil && v.variable.role == syntax.Variable
	}
	if !plain {
		return nil
	}
	whole := r.begin(words, parent)
	last := declarators[len(declarators)-1]
	shared := &declarationList{whole.margins, r.file.Text[last.End:words[len(words)-1].End]}
	constant := n.Within("function") == nil || len(outermost(typed, "const", "static", "final", "var")) > 0
	for i, node := range declarators {
		shape := r.between(node.Start, node.End)
		name := declaredBy(shape)
		d := &declaration{variable: name.variable, typed: typed, shape: shape, list: shared, separator: ", "}
		d.nested = parent != nil && parent.parent != nil && !parent.fixed
		if i > 0 {
			d.separator = r.file.Text[declarators[i-1].End:node.Start]
		}
		if name.variable.declaration == nil {
			name.variable.declaration = d
		}
		s := &statement{parent: parent, indent: whole.indent, margins: whole.margins, fixed: true, declares: d}
		list = append(list, s)
		equals := outermost(shape, "=")
		if constant || len(equals) == 0 || textAt(shape, equals[0]+1) == "{" || shape[equals[0]-1].Text == "]" {
			continue
		}
		d.shape = shape[:equals[0]]
		assignment := slices.Concat([]word{name}, shape[equals[0]:], []word{symbol(";")})
		list = append(list, &statement{words: assignment, parent: parent, indent: whole.indent, initialises: s})
	}
	return list
}

// declaredBy returns the name in a declarator.
func declaredBy(shape []word) word {
	for _, w := range shape {
		if w.Kind == syntax.Name {
			return w
		}
	}
	return word{}
}
