// Package javagrammar says how to read Java.
package javagrammar

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	parser "github.com/smacker/go-tree-sitter/java"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// Grammar describes the trees that tree-sitter makes of Java.
var Grammar = grammar.Grammar{
	Name:        "java",
	LineComment: "//",
	Library: strings.Fields(`true false null main java util io String System out in print println printf Math Integer
		Long Double Character Arrays Collections Scanner StringBuilder List ArrayList Map HashMap
		Set HashSet length size equals charAt nextInt nextLine next get add put`),
	Sample: "class Main { String name; }\n",

	Extensions: []string{".java"},
	Parser:     parser.GetLanguage(),
	Lexeme: grammar.Lexeme(grammar.SlashComments, `"""(?s:.*?)"""`, grammar.Quoted,
		grammar.Words, `>>>=?|::`, grammar.Operators),
	Keywords: grammar.Set(`abstract assert boolean break byte case catch char class continue default do double else enum
		extends final finally float for if implements import instanceof int interface long new package private
		protected public return short static super switch synchronized this throw throws try void volatile while`),
	Literals: grammar.Set("string_literal character_literal"),
	Blocks:   grammar.Set("block class_body interface_body enum_body constructor_body switch_block"),
	Scopes: grammar.Set(`block class_body constructor_body switch_block for_statement enhanced_for_statement
		method_declaration constructor_declaration lambda_expression`),
	Statements: map[string]grammar.Statement{
		"import_declaration":         grammar.Import,
		"package_declaration":        grammar.Import,
		"class_declaration":          grammar.Definition,
		"method_declaration":         grammar.Definition,
		"constructor_declaration":    grammar.Definition,
		"local_variable_declaration": grammar.Declaration,
		"field_declaration":          grammar.Declaration,
		"expression_statement":       grammar.Expression,
		"if_statement":               grammar.Branch,
		"switch_expression":          grammar.Branch,
		"for_statement":              grammar.Loop,
		"enhanced_for_statement":     grammar.Loop,
		"while_statement":            grammar.Loop,
		"do_statement":               grammar.Loop,
		"return_statement":           grammar.Return,
		"break_statement":            grammar.Jump,
		"continue_statement":         grammar.Jump,
		"throw_statement":            grammar.Jump,
	},
	Declare: declare,
	Kinds: grammar.Renaming(`
		name: identifier
		number: decimal_integer_literal hex_integer_literal octal_integer_literal
		number: binary_integer_literal decimal_floating_point_literal
		string: string_literal
		char: character_literal
		null: null_literal
		parentheses: parenthesized_expression
		binary: binary_expression
		unary: unary_expression
		choice: ternary_expression
		assign: assignment_expression
		update: update_expression
		cast: cast_expression
		call: method_invocation
		index: array_access
		member: field_access
		statement: expression_statement
		declaration: local_variable_declaration
		variable: variable_declarator
		block: constructor_body
		if: if_statement
		for: for_statement
		each: enhanced_for_statement
		while: while_statement
		do: do_statement
		return: return_statement
		break: break_statement
		continue: continue_statement
		throw: throw_statement
		try: try_statement try_with_resources_statement
		function: method_declaration constructor_declaration
		lambda: lambda_expression
		class: class_declaration`),
	Fields: map[string]map[string]string{
		"unary":  grammar.Renaming("argument: operand"),
		"index":  grammar.Renaming("object: array"),
		"member": grammar.Renaming("name: field"),
		"each":   grammar.Renaming("left: name \n right: value"),
	},
	Closers: grammar.Set("; ) ] }"),
}

func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []grammar.Symbol {
	typed, role := node, grammar.Variable
	switch kind {
	case "variable_declarator":
		typed = node.Parent()
	case "formal_parameter":
	case "enhanced_for_statement":
		scope = grammar.SpanOf(node)
	case "method_declaration":
		role = grammar.Function
	case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		role = grammar.TypeName
	default:
		return nil
	}
	name := node.ChildByFieldName("name")
	if name == nil || name.IsMissing() {
		return nil
	}
	if role != grammar.Variable {
		return []grammar.Symbol{grammar.SymbolAt(name, source, role, analysis.Span{End: len(source)})}
	}
	s := grammar.SymbolAt(name, source, role, scope)
	if typed.Type() != "field_declaration" {
		s.Scope.Start = s.At
	}
	var text string
	for _, part := range []*sitter.Node{typed.ChildByFieldName("type"), node.ChildByFieldName("dimensions")} {
		if part != nil {
			text += part.Content(source)
		}
	}
	base, _, _ := strings.Cut(text, "[")
	family, known := families[strings.TrimSpace(base)]
	if !known {
		family = "struct"
	}
	s.Type = family + strings.Repeat("*", strings.Count(text, "["))
	return []grammar.Symbol{s}
}

var families = map[string]string{
	"int": "int", "long": "int", "short": "int", "byte": "int", "float": "float", "double": "float",
	"char": "char", "boolean": "boolean", "String": "String",
}
