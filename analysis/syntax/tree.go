package syntax

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
)

// sharedKinds lists each shared kind of node, and then the grammars' names for it.
var sharedKinds = renaming(`
	name: identifier
	number: number_literal integer float decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal
	string: string_literal concatenated_string
	char: char_literal character_literal
	null: none null_literal
	parentheses: parenthesized_expression
	binary: binary_expression binary_operator boolean_operator comparison_operator
	unary: unary_expression unary_operator not_operator pointer_expression
	choice: conditional_expression ternary_expression
	assign: assignment_expression assignment augmented_assignment
	update: update_expression
	cast: cast_expression
	call: call_expression method_invocation
	index: subscript_expression subscript array_access
	member: field_expression attribute field_access
	statement: expression_statement
	declaration: local_variable_declaration
	variable: init_declarator variable_declarator
	block: compound_statement constructor_body
	if: if_statement elif_clause
	else: else_clause
	for: for_statement
	each: enhanced_for_statement
	while: while_statement
	do: do_statement
	return: return_statement
	break: break_statement
	continue: continue_statement
	throw: throw_statement raise_statement
	try: try_statement try_with_resources_statement
	function: function_definition method_declaration constructor_declaration
	lambda: lambda_expression
	class: class_definition class_declaration`)

// sharedFields does the same for the fields of each shared kind.
var sharedFields = map[string]map[string]string{
	"unary":  renaming("argument: operand"),
	"index":  renaming("object: argument value array \n index: subscript"),
	"member": renaming("object: argument \n name: field attribute"),
	"for":    renaming("init: initializer"),
	"each":   renaming("left: name \n right: value"),
}

func renaming(table string) map[string]string {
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
	n := &Node{Span: spanOf(raw), Kind: raw.Type(), Field: cursor.CurrentFieldName(), Parent: parent, file: f}
	if shared, ok := sharedKinds[n.Kind]; ok && raw.IsNamed() {
		n.Kind = shared
	}
	if f.Language == Python && n.Kind == "for" {
		n.Kind = "each"
	}
	if parent != nil {
		if shared, ok := sharedFields[parent.Kind][n.Field]; ok {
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
	if n.Kind == "binary" && len(n.Children) == 2 { // Python's comparisons have no fields
		n.Children[0].Field, n.Children[1].Field = "left", "right"
	} else if n.Kind == "binary" {
		n.Kind = "chain"
	}
	return n
}
