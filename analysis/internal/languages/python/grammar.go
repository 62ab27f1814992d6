package python

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	parser "github.com/smacker/go-tree-sitter/python"

	"darn/analysis"
	"darn/analysis/internal/syntax"
)

// Syntax reads Python.
var Syntax = syntax.Define(traits, grammar)

var traits = syntax.Language{
	Name:        "python",
	LineComment: "#",
	Library: strings.Fields(`True False None self print input int float str bool list dict set tuple len range map
		filter zip enumerate sorted reversed sum min max abs round pow divmod ord chr all any open type
		isinstance exit super`),
	Offside: true,
	Sample:  "print(1)\n",
}

// grammar describes the trees that tree-sitter makes of Python.
var grammar = syntax.Grammar{
	Extensions: []string{".py"},
	Parser:     parser.GetLanguage(),
	Lexeme: syntax.Lexeme(`#[^\r\n]*`, `"""(?s:.*?)"""|'''(?s:.*?)'''`, syntax.Quoted,
		syntax.Words, `\*\*=?|//=?|:=`, syntax.Operators),
	Keywords: syntax.Set(`and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`),
	Literals: syntax.Set("string"),
	Blocks:   syntax.Set("block"),
	Scopes: syntax.Set(`function_definition lambda list_comprehension set_comprehension dictionary_comprehension
		generator_expression`),
	Statements: map[string]syntax.Statement{
		"import_statement":      syntax.Import,
		"import_from_statement": syntax.Import,
		"function_definition":   syntax.Definition,
		"class_definition":      syntax.Definition,
		"expression_statement":  syntax.Expression,
		"if_statement":          syntax.Branch,
		"elif_clause":           syntax.Branch,
		"else_clause":           syntax.Branch,
		"for_statement":         syntax.Loop,
		"while_statement":       syntax.Loop,
		"return_statement":      syntax.Return,
		"break_statement":       syntax.Jump,
		"continue_statement":    syntax.Jump,
		"raise_statement":       syntax.Jump,
	},
	Declare: declare,
	Kinds: syntax.Renaming(`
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
		"index":  syntax.Renaming("object: value \n index: subscript"),
		"member": syntax.Renaming("name: attribute"),
	},
	SlowComments: true,
}

func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []syntax.Symbol {
	var bound *sitter.Node
	role := syntax.Variable
	switch kind {
	case "assignment", "for_statement", "for_in_clause":
		bound = node.ChildByFieldName("left")
	case "function_definition":
		bound, role = node.ChildByFieldName("name"), syntax.Function
	case "class_definition":
		bound, role = node.ChildByFieldName("name"), syntax.TypeName
	case "parameters", "lambda_parameters", "as_pattern_target":
		bound = node
	case "import_statement", "import_from_statement":
		bound, role = node, syntax.Macro
	}
	if bound == nil {
		return nil
	}
	return targets(bound, source, role, scope)
}

// targets finds the names that a pattern binds.
func targets(node *sitter.Node, source []byte, role syntax.Role, scope analysis.Span) (symbols []syntax.Symbol) {
	children := int(node.NamedChildCount())
	switch node.Type() {
	case "identifier":
		return []syntax.Symbol{syntax.SymbolAt(node, source, role, scope)}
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
