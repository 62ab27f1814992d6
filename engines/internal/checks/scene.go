package checks

import (
	"cmp"
	"slices"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// scene is a program as the checks read it.
type scene struct {
	*syntax.File
	root      *node
	warnings  []compiler.Warning
	variables map[*node]*variable // by each mention
	members   map[string][]*node  // the names of C's struct members, where they are declared
	broken    map[*node]bool      // what holds code that the parser could not read
}

func newScene(file *syntax.File, warnings []compiler.Warning) (*scene, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	s := &scene{file, root, warnings, map[*node]*variable{}, map[string][]*node{}, map[*node]bool{}}
	for n := range root.All("ERROR") {
		for ; n != nil; n = n.Parent {
			s.broken[n] = true
		}
	}
	if s.python() {
		s.bindByAssignment()
	} else {
		s.bindByDeclaration()
	}
	return s, nil
}

func (s *scene) c() bool      { return s.Language == syntax.C }
func (s *scene) java() bool   { return s.Language == syntax.Java }
func (s *scene) python() bool { return s.Language == syntax.Python }

// misread reports whether the tree around a node may not be what the compiler sees, as with some macros.
func (s *scene) misread(n *node) bool {
	return s.broken[cmp.Or(n.Within("function"), n)] || n.Within("ERROR") != nil
}

// word picks the Python spelling or that of C and Java.
func (s *scene) word(python, braces string) string {
	if s.python() {
		return python
	}
	return braces
}

// library reports whether a call is to one of these functions, and not to the program's own of that name.
func (s *scene) library(call *node, names ...string) bool {
	if !call.Is("call") || receiver(call) != nil || !slices.Contains(names, call.Name()) {
		return false
	}
	v := s.variables[call.Get("function")]
	return v == nil || v.declared == nil
}
