// Package cgrammar says how to read C.
package cgrammar

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	parser "github.com/smacker/go-tree-sitter/c"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

// Grammar describes the trees that tree-sitter makes of C.
var Grammar = grammar.Grammar{
	Name:        "c",
	LineComment: "//",
	Library: strings.Fields(`main include define stdio stdlib math string ctype limits h printf scanf getchar putchar
		gets puts fgets sprintf sscanf fprintf fscanf stdin stdout stderr EOF NULL FILE size_t
		malloc calloc realloc free exit abs atoi rand sqrt pow fabs floor ceil sin cos tan log exp
		strlen strcpy strcmp strcat strstr strncpy memset toupper tolower isdigit isalpha INT_MAX
		INT_MIN true false bool`),
	HasHeaders: true,
	Sample:     "#include <stdio.h>\nint main(void) { return 0; }\n",

	Extensions: []string{".c", ".h"},
	Parser:     parser.GetLanguage(),
	Lexeme:     grammar.Lexeme(grammar.SlashComments, grammar.Quoted, grammar.Words, grammar.Operators),
	Keywords: grammar.Set(`auto break case char const continue default do double else enum extern float for goto if
		inline int long register restrict return short signed sizeof static struct switch typedef union
		unsigned void volatile while _Bool`),
	Literals: grammar.Set("string_literal char_literal"),
	Blocks:   grammar.Set("compound_statement field_declaration_list enumerator_list"),
	// A declaration is the scope of a prototype's parameters.
	Scopes: grammar.Set("compound_statement for_statement function_definition declaration field_declaration"),
	Statements: map[string]grammar.Statement{
		"preproc_include":      grammar.Import,
		"preproc_def":          grammar.Declaration,
		"preproc_function_def": grammar.Definition,
		"function_definition":  grammar.Definition,
		"type_definition":      grammar.Definition,
		"declaration":          grammar.Declaration,
		"field_declaration":    grammar.Declaration,
		"expression_statement": grammar.Expression,
		"if_statement":         grammar.Branch,
		"switch_statement":     grammar.Branch,
		"case_statement":       grammar.Branch,
		"for_statement":        grammar.Loop,
		"while_statement":      grammar.Loop,
		"do_statement":         grammar.Loop,
		"return_statement":     grammar.Return,
		"break_statement":      grammar.Jump,
		"continue_statement":   grammar.Jump,
		"goto_statement":       grammar.Jump,
	},
	Declare: declare,
	Kinds: grammar.Renaming(`
		name: identifier
		number: number_literal
		string: string_literal concatenated_string
		char: char_literal
		parentheses: parenthesized_expression
		binary: binary_expression
		unary: unary_expression pointer_expression
		choice: conditional_expression
		assign: assignment_expression
		update: update_expression
		cast: cast_expression
		call: call_expression
		index: subscript_expression
		member: field_expression attribute
		statement: expression_statement
		variable: init_declarator
		block: compound_statement
		if: if_statement
		else: else_clause
		for: for_statement
		while: while_statement
		do: do_statement
		return: return_statement
		break: break_statement
		continue: continue_statement
		function: function_definition`),
	Fields: map[string]map[string]string{
		"index":  grammar.Renaming("object: argument"),
		"member": grammar.Renaming("object: argument \n name: field"),
		"for":    grammar.Renaming("init: initializer"),
	},
	Closers: grammar.Set("; ) ] }"),
	Macros:  true,
}

func declare(node *sitter.Node, kind string, source []byte, scope analysis.Span) []grammar.Symbol {
	switch kind {
	case "preproc_def", "preproc_function_def", "enumerator", "struct_specifier", "union_specifier", "enum_specifier":
		name := node.ChildByFieldName("name")
		role := grammar.Macro
		if strings.HasSuffix(kind, "_specifier") {
			role = grammar.TypeName
			if node.ChildByFieldName("body") == nil {
				return nil
			}
		}
		if name == nil {
			return nil
		}
		restOfFile := analysis.Span{Start: int(name.StartByte()), End: len(source)}
		return []grammar.Symbol{grammar.SymbolAt(name, source, role, restOfFile)}
	case "declaration", "parameter_declaration", "field_declaration", "type_definition", "function_definition":
		return declarators(node, source, scope)
	}
	return nil
}

func declarators(node *sitter.Node, source []byte, scope analysis.Span) []grammar.Symbol {
	var symbols []grammar.Symbol
	cursor := sitter.NewTreeCursor(node)
	defer cursor.Close()
	external := false
	for more := cursor.GoToFirstChild(); more; more = cursor.GoToNextSibling() {
		child := cursor.CurrentNode()
		external = external || child.Type() == "storage_class_specifier" && child.Content(source) == "extern"
		if cursor.CurrentFieldName() != "declarator" {
			continue
		}
		s := grammar.Symbol{Type: family(node.ChildByFieldName("type"), source), Defined: !external}
		name := unwrap(child, &s)
		if name == nil || name.IsMissing() {
			continue
		}
		s.Name, s.At = name.Content(source), int(name.StartByte())
		s.Scope = analysis.Span{Start: s.At, End: len(source)}
		switch kind := node.Type(); {
		case kind == "field_declaration":
			s.Role = grammar.Member
		case kind == "type_definition":
			s.Role = grammar.TypeName
		case s.Role == grammar.Function:
			s.Defined = kind == "function_definition"
		default:
			s.Scope.End = scope.End
		}
		symbols = append(symbols, s)
	}
	return symbols
}

// unwrap descends from a declarator to its name, adding what it passes to the symbol.
func unwrap(node *sitter.Node, s *grammar.Symbol) *sitter.Node {
	for range grammar.MaxNesting {
		if node == nil || strings.HasSuffix(node.Type(), "identifier") {
			break
		}
		switch node.Type() {
		case "pointer_declarator", "array_declarator":
			s.Type += "*"
		case "function_declarator":
			s.Role = grammar.Function
		case "parenthesized_declarator":
			node = node.NamedChild(0)
			continue
		}
		node = node.ChildByFieldName("declarator")
	}
	return node
}

func family(specifier *sitter.Node, source []byte) string {
	if specifier == nil {
		return "int"
	}
	switch kind, text := specifier.Type(), specifier.Content(source); {
	case kind == "struct_specifier" || kind == "union_specifier" || kind == "type_identifier":
		return "struct"
	case strings.Contains(text, "float") || strings.Contains(text, "double"):
		return "float"
	case strings.Contains(text, "char"):
		return "char"
	}
	return "int"
}
