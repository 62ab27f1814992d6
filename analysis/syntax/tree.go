package syntax

import (
	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis/internal/grammar"
)

// Tree parses the file again, and returns its whole tree. Parse does without one, since most of its callers
// want only tokens, and many times a second.
func (f *File) Tree() (root *Node, err error) {
	err = f.Language.withCursor(f.source(), func(cursor *sitter.TreeCursor) { root = f.node(cursor, nil) })
	return root, err
}

func (f *File) node(cursor *sitter.TreeCursor, parent *Node) *Node {
	raw := cursor.CurrentNode()
	n := &Node{Span: grammar.SpanOf(raw), Kind: raw.Type(), Field: cursor.CurrentFieldName(), Parent: parent, file: f}
	if shared, ok := f.Language.grammar.Kinds[n.Kind]; ok && raw.IsNamed() {
		n.Kind = shared
	} else if usual, ok := f.Language.grammar.Synonyms[n.Kind]; ok {
		n.Kind = usual
	}
	if mask := f.masks[n.Start]; mask.Kind != "" {
		n.Kind = mask.Kind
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
			n.adopt(f.node(cursor, n))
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

// adopt adds a child, or that child's own children if the grammar dissolves it.
func (n *Node) adopt(child *Node) {
	field, dissolves := n.file.Language.grammar.Dissolved[child.Kind]
	if !dissolves {
		n.Children = append(n.Children, child)
		return
	}
	for _, inner := range child.Children {
		inner.Field, inner.Parent = field, n
	}
	n.Children = append(n.Children, child.Children...)
}
