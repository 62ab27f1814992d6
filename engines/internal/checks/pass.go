package checks

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// Pass is one run of the checks over one program. It holds the tree, and what is known of the names in it.
type Pass struct {
	*syntax.File
	traits    *Language
	root      *node
	warnings  []compiler.Warning
	rejected  bool                // the one warning is really an error
	variables map[*node]*variable // by each mention
	members   map[string][]*node  // the names of structs' members, where they are declared
	classes   map[*node]classMembers
	broken    map[*node]bool // the nodes that hold code that the parser could not read

	signatures map[string][]*node // by their functions' names; nil until they are wanted
	made       []*node            // each "new"; nil until they are wanted
}

func newPass(language *Language, file *syntax.File, warnings []compiler.Warning) (*Pass, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	p := &Pass{
		File:      file,
		traits:    language,
		root:      root,
		warnings:  warnings,
		variables: map[*node]*variable{},
		members:   map[string][]*node{},
		classes:   map[*node]classMembers{},
		broken:    map[*node]bool{},
	}
	for n := range root.All("ERROR") {
		for ; n != nil; n = n.Parent {
			p.broken[n] = true
		}
	}
	if language.BindsByAssignment {
		p.bindByAssignment()
	} else {
		p.bindByDeclaration()
	}
	return p, nil
}

// misread reports whether the tree around a node may not be what the compiler sees, as with some macros.
func (p *Pass) misread(n *node) bool {
	return p.broken[cmp.Or(n.Within("function"), n)] || n.Within("ERROR") != nil
}

// CallsLibrary reports whether a call is to one of these functions, and not to the program's own of that name.
func (p *Pass) CallsLibrary(call *node, names ...string) bool {
	if !call.Is("call") || Receiver(call) != nil || !slices.Contains(names, call.Name()) {
		return false
	}
	v := p.variables[call.Get("function")]
	return v == nil || v.declared == nil
}

// hasText reports whether some text is anywhere in the program, even in a comment.
func (p *Pass) hasText(text string) bool { return strings.Contains(p.Text, text) }
