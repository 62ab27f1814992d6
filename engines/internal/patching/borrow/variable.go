package borrow

import (
	"math"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// variable is anything that a program names: a variable, a function, a type, a member or a macro. A counter that
// is used only in loops that start it afresh is a different variable in each.
type variable struct {
	index  int
	name   string
	role   syntax.Role
	family string // as in syntax.Symbol.Type
	global bool
	// extent is where its value matters. Two variables whose extents do not meet may share a name.
	extent  analysis.Span
	counter bool
	asked   bool // the tests name it

	declaration *declaration // nil if it has none of its own
	definition  *statement   // outside all functions; nil if it has none there
	users       []*routine
	uses        profile // of the words around it
}

// profile counts the features of some code.
type profile map[[2]string]float64

// likeness is the cosine of two profiles.
func (p profile) likeness(other profile) float64 {
	var both, own, others float64
	for feature, count := range p {
		both += count * other[feature]
		own += count * count
	}
	for _, count := range other {
		others += count * count
	}
	if both == 0 {
		return 0
	}
	return both / math.Sqrt(own*others)
}

// abstract is a word's text, unless that is the author's own choice.
func (w word) abstract() string {
	if w.variable != nil {
		return "$"
	}
	return w.Text
}

// resolver finds what each name stands for.
type resolver struct {
	*program
	symbols   map[string][]syntax.Symbol
	functions []*syntax.Node // the outermost
	known     map[variableKey]*variable
}

type variableKey struct {
	name, family string
	role         syntax.Role
	function     *syntax.Node
}

// resolve returns the file's words, and records the variables that they name.
func (p *program) resolve(root *syntax.Node) []word {
	r := resolver{program: p, symbols: map[string][]syntax.Symbol{}, known: map[variableKey]*variable{}}
	for _, s := range p.file.Symbols {
		if s.Role != syntax.Macro || p.file.Language.HasHeaders { // any other is imported, and keeps its name
			r.symbols[s.Name] = append(r.symbols[s.Name], s)
		}
	}
	for n := range root.All("function") {
		if n.Within("function") == nil {
			r.functions = append(r.functions, n)
		}
	}
	words := make([]word, len(p.file.Tokens))
	for i, t := range p.file.Tokens {
		words[i].Token = t
		if i > 0 {
			words[i].gap = p.file.Text[words[i-1].End:t.Start]
		}
		if t.Kind == syntax.Name {
			words[i].variable = r.lookUp(t.Text, t.Start, textAt(words, i-1))
		}
	}
	for n := range root.All() {
		r.refine(n, words)
	}
	r.splitCounters(root, words)
	return words
}

// refine marks the operators, the names of arguments, and the variables in formatted strings.
func (r resolver) refine(n *syntax.Node, words []word) {
	first := r.file.TokenFrom(n.Start)
	if first == len(words) {
		return
	}
	w := &words[first]
	ownName := n.Field == "name" && n.Parent.Is("keyword_argument", "member")
	switch {
	case n.Is("binary", "chain", "assign", "choice", "variable") && w.Start == n.Start:
		for i := 1; i < len(n.Children); i++ {
			for j := r.file.TokenFrom(n.Children[i-1].End); j < r.file.TokenFrom(n.Children[i].Start); j++ {
				words[j].operator = true
			}
		}
	case n.Is("name") && w.Kind != syntax.Name && !ownName:
		if v := r.lookUp(n.Text(), n.Start, ""); v != nil {
			w.mentions = append(w.mentions, mention{n.Start - w.Start, n.End - w.Start, v})
		}
	case ownName && n.Parent.Is("keyword_argument"):
		w.variable = nil
	case n.Is("system_lib_string", "import_declaration", "import_statement", "import_from_statement"):
		for i := first; i < r.file.TokenFrom(n.End); i++ {
			words[i].variable = nil
		}
	}
}

func holds(span analysis.Span, offset int) bool { return span.Start <= offset && offset < span.End }

func (r resolver) functionAt(offset int) *syntax.Node {
	if i := slices.IndexFunc(r.functions, func(f *syntax.Node) bool { return holds(f.Span, offset) }); i >= 0 {
		return r.functions[i]
	}
	return nil
}

// lookUp returns what a name stands for at an offset, or nil if it is the library's.
func (r resolver) lookUp(name string, offset int, before string) *variable {
	var found *syntax.Symbol
	for i, s := range r.symbols[name] {
		fits := s.Role != syntax.Member && holds(s.Scope, offset) || s.At == offset
		if oneOf(before, ".", "->") {
			fits = s.Role == syntax.Member || r.isField(s)
		} else if oneOf(before, "struct", "union", "enum") {
			fits = s.Role == syntax.TypeName
		}
		if fits && (found == nil || s.At == offset || found.At != offset && s.Scope.Start >= found.Scope.Start) {
			found = &r.symbols[name][i]
		}
	}
	if found == nil || name == "self" {
		return nil
	}
	key := variableKey{name, found.Type, found.Role, r.functionAt(found.At)}
	ownName := key.function != nil && found.Role == syntax.Function && key.function.Name() == name
	hoisted := found.Role > syntax.Function && r.file.Language.HasHeaders // a type or a macro
	if ownName || found.Role == syntax.Member || hoisted || sharesGlobal(key.function, name) {
		key.function = nil
	}
	if r.known[key] == nil {
		v := variable{name: name, role: found.Role, family: found.Type, extent: analysis.Span{End: len(r.file.Text)}}
		v.global = key.function == nil
		if !v.global {
			v.extent = key.function.Span
		}
		r.known[key] = r.add(v)
	}
	return r.known[key]
}

// isField reports whether a symbol is a class's variable or method.
func (r resolver) isField(s syntax.Symbol) bool {
	function := r.functionAt(s.At)
	if s.Role == syntax.Function {
		return function.Name() == s.Name && function.Within("class") != nil
	}
	return s.Role == syntax.Variable && s.Type != "" && function == nil
}

// sharesGlobal reports whether a function says that a name which it assigns is a global one.
func sharesGlobal(function *syntax.Node, name string) bool {
	for _, statement := range function.Get("body").Items() {
		named := func(n *syntax.Node) bool { return n.Text() == name }
		if statement.Is("global_statement") && slices.ContainsFunc(statement.Children, named) {
			return true
		}
	}
	return false
}

func (p *program) add(v variable) *variable {
	v.index, v.uses = len(p.variables), profile{}
	p.variables = append(p.variables, &v)
	return &v
}

// splitCounters gives each loop its own counter, where no value can pass from one loop to another.
func (r resolver) splitCounters(root *syntax.Node, words []word) {
	loops := map[*variable][]analysis.Span{}
	for loop := range root.All("for", "each") {
		start := loop.Get("left")
		if loop.Is("for") {
			start = loop.Get("init").Find(func(n *syntax.Node) bool { return n.Is("name") })
		}
		if !start.Is("name") {
			continue
		}
		i := r.file.TokenFrom(start.Start)
		v := words[i].variable
		if v == nil || loop.Is("for") && textAt(words, i+1) != "=" {
			continue
		}
		if own := loops[v]; len(own) == 0 || !holds(own[len(own)-1], loop.Start) {
			loops[v] = append(own, loop.Span)
		}
		if v.family != "" && v.declaration == nil && words[i-1].Kind == syntax.Keyword {
			v.declaration = &declaration{variable: v, typed: words[i-1 : i : i], shape: words[i : i+1 : i+1]}
		}
	}
	declared := map[int]bool{}
	for _, s := range r.file.Symbols {
		declared[s.At] = s.Type != ""
	}
	for _, v := range slices.Clone(r.variables) {
		spans := loops[v]
		loopAt := func(w word) int {
			return slices.IndexFunc(spans, func(s analysis.Span) bool { return holds(s, w.Start) })
		}
		v.counter = len(spans) > 0
		escapes := false
		for i, used := range variablesIn(words) {
			escapes = escapes || used == v && loopAt(words[i]) < 0 && !declared[words[i].Start]
		}
		if len(spans) == 0 || escapes {
			continue
		}
		copies := []*variable{v}
		v.extent = spans[0]
		for _, span := range spans[1:] {
			twin := *v
			twin.extent = span
			copies = append(copies, r.add(twin))
		}
		for i, used := range variablesIn(words) {
			if loop := loopAt(words[i]); used == v && loop > 0 {
				words[i].replace(v, copies[loop])
			}
		}
	}
}

func (w *word) replace(old, fresh *variable) {
	if w.variable == old {
		w.variable = fresh
	}
	for i, m := range w.mentions {
		if m.variable == old {
			w.mentions[i].variable = fresh
		}
	}
}

// study records how and where each variable is used and defined.
func (p *program) study() {
	p.names, p.library = map[string]bool{}, map[string]bool{}
	for _, t := range p.file.Tokens {
		p.names[t.Text] = true
	}
	for _, r := range p.routines {
		for s := range aligned(r.body) {
			p.noteUses(s, r)
		}
	}
	for s := range all(p.top.body) {
		if s.routine != nil && s.routine.variable != nil {
			s.routine.variable.definition = s
			other := func(user *routine) bool { return user != s.routine }
			s.routine.called = slices.ContainsFunc(s.routine.variable.users, other)
		} else if s.fixed && s.routine == nil {
			p.noteDefinition(s)
		}
	}
	for _, v := range p.variables { // a counter's twins have its declaration
		if i := slices.IndexFunc(p.variables, v.declaredAs); v.counter && v.declaration == nil && i >= 0 {
			v.declaration = p.variables[i].declaration
		}
	}
}

func (v *variable) declaredAs(other *variable) bool {
	return other.name == v.name && other.declaration != nil && other.family == v.family
}

func (p *program) noteUses(s *statement, r *routine) {
	for i, w := range s.words {
		qualified := oneOf(textAt(s.words, i-1), ".", "->") || textAt(s.words, i+1) == "="
		if w.Kind == syntax.Name && w.variable == nil && !qualified {
			p.library[w.Text] = true
		}
		for _, v := range variablesIn(s.words[i : i+1]) {
			if !slices.Contains(v.users, r) {
				v.users = append(v.users, r)
			}
			v.uses[[2]string{"in", s.words[0].abstract()}]++
			if i > 0 {
				v.uses[[2]string{"after", s.words[i-1].abstract()}]++
			}
			if i+1 < len(s.words) {
				v.uses[[2]string{"before", s.words[i+1].abstract()}]++
			}
		}
	}
}

// noteDefinition records a statement as the definition of the global names that it declares.
func (p *program) noteDefinition(s *statement) {
	if d := s.declares; d != nil && d.variable.global {
		d.variable.definition = s
	}
	for _, w := range s.words {
		declares := func(symbol syntax.Symbol) bool { return symbol.At == w.Start && symbol.Defined }
		v := w.variable
		if v != nil && v.global && v.definition == nil && slices.ContainsFunc(p.file.Symbols, declares) {
			v.definition = s
		}
	}
}
