package syntax

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
)

// These are the kinds of node that all languages share. Each Grammar maps its own node types to them.
//
//	Values:      name number string char null
//	Expressions: parentheses binary chain unary choice assign update cast call index member lambda
//	Statements:  statement declaration variable block if else for each while do return break continue throw try
//	Definitions: function class
//
// A unary has the field "argument", an index has "object" and "index", a member has "object" and "name", a for has
// "init", and an each has "left" and "right".

// Renaming reads a table whose rows are a shared name, a colon, and a grammar's own names for it.
func Renaming(table string) map[string]string {
	names := map[string]string{}
	for row := range strings.Lines(strings.TrimSpace(table)) {
		shared, own, _ := strings.Cut(strings.TrimSpace(row), ":")
		for name := range strings.FieldsSeq(own) {
			names[name] = shared
		}
	}
	return names
}

// Tree parses the file again, and returns its whole tree. Parse does without one, since most of its callers
// want only tokens, and many times a second.
func (f *File) Tree() (root *Node, err error) {
	err = f.Language.withCursor(f.source(), func(cursor *sitter.TreeCursor) { root = f.node(cursor, nil) })
	return root, err
}

func (f *File) node(cursor *sitter.TreeCursor, parent *Node) *Node {
	raw := cursor.CurrentNode()
	n := &Node{Span: SpanOf(raw), Kind: raw.Type(), Field: cursor.CurrentFieldName(), Parent: parent, file: f}
	if shared, ok := f.Language.grammar.Kinds[n.Kind]; ok && raw.IsNamed() {
		n.Kind = shared
	}
	if parent != nil {
		if shared, ok := f.Language.grammar.Fields[parent.Kind][n.Field]; ok {
			n.Field = shared
		}
	}
	if !raw.IsNamed() || !cursor.GoToFirstChild() {
		return n
	}
	for more := true; more; more = cursor.GoToNextSibling() {
		switch child := cursor.CurrentNode(); {
		case child.IsExtra() && !child.IsError(), child.IsMissing():
		case child.IsNamed():
			n.Children = append(n.Children, f.node(cursor, n))
		case n.operator == nil && n.Is("binary", "unary", "assign", "update") && child.Type() != ":":
			n.operator = f.node(cursor, n)
		}
	}
	cursor.GoToParent()
	if n.Kind == "binary" && len(n.Children) == 2 { // some grammars give a comparison no fields
		n.Children[0].Field, n.Children[1].Field = "left", "right"
	} else if n.Kind == "binary" {
		n.Kind = "chain"
	}
	return n
}
