// Package pythongrammar says how to read Python.
package pythongrammar

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	parser "github.com/smacker/go-tree-sitter/python"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// Grammar describes the trees that tree-sitter makes of Python.
var Grammar = grammar.Grammar{
	Name:        "python",
	LineComment: "#",
	Library: strings.Fields(`True False None self print input int float str bool list dict set tuple len range map
		filter zip enumerate sorted reversed sum min max abs round pow divmod ord chr all any open type
		isinstance exit super`),
	Offside: true,
	Sample:  "print(1)\n",

	Extensions: []string{".py"},
	Parser:     parser.GetLanguage(),
	Lexeme: grammar.Lexeme(`#[^\r\n]*`, `"""(?s:.*?)"""|'''(?s:.*?)'''`, grammar.Quoted,
		grammar.Words, `\*\*=?|//=?|:=`, grammar.Operators),
	Keywords: grammar.Set(`and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`),
	Literals: grammar.Set("string"),
	Blocks:   grammar.Set("block"),
	Scopes: grammar.Set(`function_definition lambda list_comprehension set_comprehension dictionary_comprehension
		generator_expression`),
	Statements: map[string]grammar.Statement{
		"import_statement":      grammar.Import,
		"import_from_statement": grammar.Import,
		"function_definition":   grammar.Definition,
		"class_definition":      grammar.Definition,
		"expression_statement":  grammar.Expression,
		"if_statement":          grammar.Branch,
		"elif_clause":           grammar.Branch,
		"else_clause":           grammar.Branch,
		"for_statement":         grammar.Loop,
		"while_statement":       grammar.Loop,
		"return_statement":      grammar.Return,
		"break_statement":       grammar.Jump,
		"continue_statement":    grammar.Jump,
		"raise_statement":       grammar.Jump,
	},
	Declare: declare,
	Kinds: grammar.Renaming(`
		name: identifier
		number: integer float
		string: concatenated_string
		null: none
		parentheses: parenthesized_expression
		binary: binary_operator boolean_operator comparison_operator
		unary: unary_operator not_operator
		choice: conditional_expression
		assign: assignment augmented_assignment
		index: subscript
		member: attribute
		statement: expression_statement
		if: if_statement elif_clause
		else: else_clause
		each: for_statement
		while: while_statement
		return: return_statement
		break: break_statement
		continue: continue_statement
		throw: raise_statement
		try: try_statement
		function: function_definition
		class: class_definition`),
	Fields: map[string]map[string]string{
		"index":  grammar.Renaming("object: value \n index: subscript"),
		"member": grammar.Renaming("name: attribute"),
	},
	SlowComments: true,
}

func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []grammar.Symbol {
	var bound *sitter.Node
	role := grammar.Variable
	switch kind {
	case "assignment", "for_statement", "for_in_clause":
		bound = node.ChildByFieldName("left")
	case "function_definition":
		bound, role = node.ChildByFieldName("name"), grammar.Function
	case "class_definition":
		bound, role = node.ChildByFieldName("name"), grammar.TypeName
	case "parameters", "lambda_parameters", "as_pattern_target":
		bound = node
	case "import_statement", "import_from_statement":
		bound, role = node, grammar.Macro
	}
	if bound == nil {
		return nil
	}
	return targets(bound, source, role, scope)
}

// targets finds the names that a pattern binds.
func targets(node *sitter.Node, source []byte, role grammar.Role, scope analysis.Span) (symbols []grammar.Symbol) {
	children := int(node.NamedChildCount())
	switch node.Type() {
	case "identifier":
		return []grammar.Symbol{grammar.SymbolAt(node, source, role, scope)}
	case "attribute", "subscript":
		return nil
	case "default_parameter", "typed_parameter", "typed_default_parameter", "dotted_name":
		children = min(children, 1)
	}
	for i := range children {
		symbols = append(symbols, targets(node.NamedChild(i), source, role, scope)...)
	}
	return symbols
}
