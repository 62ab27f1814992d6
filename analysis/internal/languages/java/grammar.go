package java

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	parser "github.com/smacker/go-tree-sitter/java"

	"darn/analysis"
	"darn/analysis/internal/syntax"
)

// Syntax reads Java.
var Syntax = syntax.Define(traits, grammar)

var traits = syntax.Language{
	Name:        "java",
	LineComment: "//",
	Library: strings.Fields(`true false null main java util io String System out in print println printf Math Integer
		Long Double Character Arrays Collections Scanner StringBuilder List ArrayList Map HashMap
		Set HashSet length size equals charAt nextInt nextLine next get add put`),
	Sample: "class Main { String name; }\n",
}

// grammar describes the trees that tree-sitter makes of Java.
var grammar = syntax.Grammar{
	Extensions: []string{".java"},
	Parser:     parser.GetLanguage(),
	Lexeme: syntax.Lexeme(syntax.SlashComments, `"""(?s:.*?)"""`, syntax.Quoted,
		syntax.Words, `>>>=?|::`, syntax.Operators),
	Keywords: syntax.Set(`abstract assert boolean break byte case catch char class continue default do double else enum
		extends final finally float for if implements import instanceof int interface long new package private
		protected public return short static super switch synchronized this throw throws try void volatile while`),
	Literals: syntax.Set("string_literal character_literal"),
	Blocks:   syntax.Set("block class_body interface_body enum_body constructor_body switch_block"),
	Scopes: syntax.Set(`block class_body constructor_body switch_block for_statement enhanced_for_statement
		method_declaration constructor_declaration lambda_expression`),
	Statements: map[string]syntax.Statement{
		"import_declaration":         syntax.Import,
		"package_declaration":        syntax.Import,
		"class_declaration":          syntax.Definition,
		"method_declaration":         syntax.Definition,
		"constructor_declaration":    syntax.Definition,
		"local_variable_declaration": syntax.Declaration,
		"field_declaration":          syntax.Declaration,
		"expression_statement":       syntax.Expression,
		"if_statement":               syntax.Branch,
		"switch_expression":          syntax.Branch,
		"for_statement":              syntax.Loop,
		"enhanced_for_statement":     syntax.Loop,
		"while_statement":            syntax.Loop,
		"do_statement":               syntax.Loop,
		"return_statement":           syntax.Return,
		"break_statement":            syntax.Jump,
		"continue_statement":         syntax.Jump,
		"throw_statement":            syntax.Jump,
	},
	Declare: declare,
	Kinds: syntax.Renaming(`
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
		"unary":  syntax.Renaming("argument: operand"),
		"index":  syntax.Renaming("object: array"),
		"member": syntax.Renaming("name: field"),
		"each":   syntax.Renaming("left: name \n right: value"),
	},
	Closers: syntax.Set("; ) ] }"),
}

func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []syntax.Symbol {
	typed, role := node, syntax.Variable
	switch kind {
	case "variable_declarator":
		typed = node.Parent()
	case "formal_parameter":
	case "enhanced_for_statement":
		scope = syntax.SpanOf(node)
	case "method_declaration":
		role = syntax.Function
	case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		role = syntax.TypeName
	default:
		return nil
	}
	name := node.ChildByFieldName("name")
	if name == nil || name.IsMissing() {
		return nil
	}
	if role != syntax.Variable {
		return []syntax.Symbol{syntax.SymbolAt(name, source, role, analysis.Span{End: len(source)})}
	}
	s := syntax.SymbolAt(name, source, role, scope)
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
	return []syntax.Symbol{s}
}

var families = map[string]string{
	"int": "int", "long": "int", "short": "int", "byte": "int", "float": "float", "double": "float",
	"char": "char", "boolean": "boolean", "String": "String",
}
