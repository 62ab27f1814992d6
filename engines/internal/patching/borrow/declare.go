package borrow

import (
	"iter"
	"slices"

	"darn/analysis/syntax"
)

// A declaration is no difference of its own. It goes with its variable's uses: one that is missing is added where
// they can all see it, and one that has lost them all is removed.

// place is a statement's position in a body.
type place struct {
	owner, statement *node
}

// missing is a variable that is used where no declaration is in scope.
type missing struct {
	variable *variable
	name     string
	borrowed bool
	paths    [][]place // to each use, from the function down
}

type scoping struct {
	*builder
	missing []*missing
	used    map[string]bool
}

// declare settles the declarations in a function, which is one of the program's routines or else is borrowed.
func (b *builder) declare(function *node, r *routine) {
	if b.own.file.Language.Offside {
		return
	}
	s := &scoping{builder: b, used: map[string]bool{}}
	var scope []string
	for _, v := range function.words {
		if v.variable != nil {
			scope = append(scope, v.Text)
		}
	}
	liftDeclarations(function)
	s.visit(function, scope, nil)
	for _, m := range s.missing {
		s.add(m, r)
	}
	for n := range nodes(function.body) {
		if d := n.declares; d != nil && n.own != nil && len(d.variable.users) > 0 && !s.used[d.variable.name] {
			n.removed = true
		}
	}
	clear(b.moved)
	joinValues(function)
}

// liftDeclarations moves a declaration that has come to stand before an "else" to before its "if".
func liftDeclarations(owner *node) {
	body, inChain := owner.body, false
	for i := len(body) - 1; i >= 0; i-- {
		switch n := body[i]; {
		case n.removed:
		case n.declares == nil:
			inChain = n.continues
		case inChain:
			start := i
			for start > 0 && (body[start].removed || body[start].continues || body[start].declares != nil) {
				start--
			}
			if body[start].declares == nil && !body[start].removed {
				copy(body[start+1:], body[start:i])
				body[start] = n
				i++
			}
		}
	}
	for _, n := range body {
		liftDeclarations(n)
	}
}

// nodes yields statements and all that they hold, except for those that are removed.
func nodes(list []*node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, n := range list {
			if n.removed {
				continue
			}
			if !yield(n) {
				return
			}
			for inner := range nodes(n.body) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

func (s *scoping) visit(owner *node, scope []string, path []place) {
	outer := len(scope)
	for _, n := range present(owner.body) {
		here := append(slices.Clone(path), place{owner, n})
		if d := n.declares; d != nil {
			n.removed = slices.Contains(scope[outer:], d.variable.name)
			scope = append(scope, d.variable.name)
			for i := range variablesIn(d.shape) {
				s.used[d.shape[i].Text] = s.used[d.shape[i].Text] || d.shape[i].Text != d.variable.name
			}
			continue
		}
		inner := s.noteUses(n, slices.Clone(scope), here)
		if n.labelled { // what a case declares is seen by those after it
			for _, child := range present(n.body) {
				if child.declares != nil {
					scope = append(scope, child.declares.variable.name)
				}
			}
		}
		s.visit(n, inner, here)
	}
}

// noteUses records the variables that a statement uses, and returns the scope with those that its head declares.
func (s *scoping) noteUses(n *node, scope []string, path []place) []string {
	declaring := false
	for i := 0; i < len(n.words); i++ {
		w := n.words[i]
		declaring = declaring && w.Text != ";"
		if w.variable == nil || w.variable.role != syntax.Variable || oneOf(textAt(n.words, i-1), ".", "->") {
			continue
		}
		s.used[w.Text] = true
		typed := i > 0 && namesType(n.words[i-1]) || textAt(n.words, i+1) == ":" && textAt(n.words, 0) == "for"
		switch {
		case typed && n.words[i-1].borrowed && n.words[i-1].Text == "int" && textAt(n.words, i+1) == "=" &&
			slices.Contains(scope, w.Text) && !slices.Contains(textsOf(n.words), ","):
			n.words = slices.Concat(n.words[:i-1], n.words[i:])
			i--
		case typed, declaring && textAt(n.words, i-1) == "," && oneOf(textAt(n.words, i+1), "=", ",", ";"):
			declaring = true
			scope = append(scope, w.Text)
		case !slices.Contains(scope, w.Text) && !s.isGlobal(w):
			s.miss(w, path)
		}
	}
	return scope
}

// namesType reports whether a word can be the type of a variable that is declared right after it.
func namesType(w word) bool {
	takesValue := oneOf(w.Text, "return", "else", "case", "throw", "sizeof")
	return w.Kind == syntax.Name || w.Kind == syntax.Keyword && !takesValue
}

func (s *scoping) isGlobal(w word) bool {
	v := w.variable
	if own := s.counterparts[v]; w.borrowed && own != nil {
		v = own
	}
	return v.global || v.family == ""
}

func (s *scoping) miss(w word, path []place) {
	i := slices.IndexFunc(s.missing, func(m *missing) bool { return m.name == w.Text })
	if i < 0 {
		i = len(s.missing)
		s.missing = append(s.missing, &missing{variable: w.variable, name: w.Text, borrowed: w.borrowed})
	}
	s.missing[i].paths = append(s.missing[i].paths, path)
}

// declarationOf returns how a missing variable is declared: as the program does elsewhere, or as the solution does.
func (s *scoping) declarationOf(m *missing, r *routine) *declaration {
	if d := s.moved[m.name]; d != nil {
		return d
	}
	own := m.variable
	if m.borrowed {
		own = s.counterparts[own]
	}
	lends := m.borrowed && m.variable.declaration != nil
	if own != nil && own.declaration != nil && (!lends || r != nil && !own.declaration.sized()) {
		d := own.declaration
		return &declaration{variable: own, typed: d.typed, shape: d.shape, nested: d.nested}
	}
	if lends {
		return s.borrowedDeclaration(m.variable)
	}
	return nil
}

// add declares a variable before its first use, in the innermost block that holds them all. If its value might have
// to outlast a turn of a loop, it is declared in the function's own block.
func (s *scoping) add(m *missing, r *routine) {
	d := s.declarationOf(m, r)
	if d == nil {
		s.broken = true
		return
	}
	first := m.paths[0]
	depth := len(first) - 1
	for _, path := range m.paths {
		for depth >= len(path) || path[depth].owner != first[depth].owner {
			depth--
		}
	}
	startsAfresh := assigned(first[depth].statement.words) == m.name && len(m.paths) > 1
	if !startsAfresh && !d.nested && !d.sized() {
		depth = 0
	}
	for depth > 0 && (first[depth].owner.labelled || first[depth].statement.labelled) {
		depth--
	}
	owner := first[depth].owner
	at := slices.Index(owner.body, first[depth].statement)
	for at > 0 && (owner.body[at].continues || owner.body[at].removed) {
		at--
	}
	for later := range nodes(owner.body[at:]) {
		if later.declares != nil && later.declares.name() == m.name {
			later.removed = true
		}
	}
	owner.body = slices.Insert(owner.body, at, &node{declares: d})
}

func (d *declaration) name() string { return declaredBy(d.shape).Text }

// joinValues makes an assignment that follows its variable's declaration into its first value. A borrowed constant
// is moved up to the declaration, past statements that do not use the variable.
func joinValues(owner *node) {
	for i := 0; i < len(owner.body); i++ {
		n := owner.body[i]
		joinValues(n)
		name := assigned(n.words)
		apart := n.own != nil && n.own.initialises == nil && !justDeclared(owner.body[:i])
		if n.removed || n.compound || name == "" || apart {
			continue
		}
		constant := n.own == nil && len(n.words) <= 5 && n.words[len(n.words)-2].Kind == syntax.Number
		for _, earlier := range slices.Backward(present(owner.body[:i])) {
			d := earlier.declares
			if d != nil && d.name() == name && earlier.value == nil && len(outermost(d.shape, "=")) == 0 {
				earlier.value = n.words[1 : len(n.words)-1]
				n.removed = true
			}
			if n.removed || !constant || n.words[2].variable != nil || mentions(earlier, name) {
				break
			}
		}
	}
}

// justDeclared reports whether the last of some statements is a declaration that the program did not have there.
func justDeclared(list []*node) bool {
	return len(list) > 0 && list[len(list)-1].declares != nil && list[len(list)-1].own == nil
}

func mentions(n *node, name string) bool {
	for inner := range nodes([]*node{n}) {
		named := func(w word) bool { return w.Text == name }
		if slices.ContainsFunc(inner.words, named) || slices.ContainsFunc(inner.value, named) {
			return true
		}
	}
	return false
}
