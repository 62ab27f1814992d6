package syntax

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/c"

	"darn/analysis"
)

// C is the C language.
var C = &Language{
	Name:        "c",
	LineComment: "//",
	Library: strings.Fields(`main include define stdio stdlib math string ctype limits h
		printf scanf getchar putchar gets puts fgets sprintf sscanf fprintf fscanf stdin stdout stderr EOF NULL FILE size_t
		malloc calloc realloc free exit abs atoi rand sqrt pow fabs floor ceil sin cos tan log exp
		strlen strcpy strcmp strcat strstr strncpy memset toupper tolower isdigit isalpha INT_MAX INT_MIN true false bool`),
	HasHeaders: true,
	Sample:     "#include <stdio.h>\nint main(void) { return 0; }\n",
	extensions: []string{".c", ".h"},
	grammar:    c.GetLanguage(),
	lexeme:     lexeme(slashComments, quoted, words, operators),
	keywords: set(`auto break case char const continue default do double else enum extern float for goto if
		inline int long register restrict return short signed sizeof static struct switch typedef union
		unsigned void volatile while _Bool`),
	literals: set("string_literal char_literal"),
	blocks:   set("compound_statement field_declaration_list enumerator_list"),
	// A declaration is the scope of a prototype's parameters.
	scopes: set("compound_statement for_statement function_definition declaration field_declaration"),
	statements: map[string]Statement{
		"preproc_include": Import, "preproc_def": Declaration, "preproc_function_def": Definition,
		"function_definition": Definition, "type_definition": Definition,
		"declaration": Declaration, "field_declaration": Declaration, "expression_statement": Expression,
		"if_statement": Branch, "switch_statement": Branch, "case_statement": Branch,
		"for_statement": Loop, "while_statement": Loop, "do_statement": Loop,
		"return_statement": Return, "break_statement": Jump, "continue_statement": Jump, "goto_statement": Jump,
	},
	declare: declareC,
}

func declareC(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol {
	switch kind {
	case "preproc_def", "preproc_function_def", "enumerator", "struct_specifier", "union_specifier", "enum_specifier":
		name := node.ChildByFieldName("name")
		role := Macro
		if strings.HasSuffix(kind, "_specifier") {
			if role = TypeName; node.ChildByFieldName("body") == nil {
				return nil
			}
		}
		if name == nil {
			return nil
		}
		return []Symbol{symbolAt(name, source, role, analysis.Span{Start: int(name.StartByte()), End: len(source)})}
	case "declaration", "parameter_declaration", "field_declaration", "type_definition", "function_definition":
		return declaratorsC(node, source, scope)
	}
	return nil
}

func declaratorsC(node *sitter.Node, source []byte, scope analysis.Span) []Symbol {
	var symbols []Symbol
	cursor := sitter.NewTreeCursor(node)
	defer cursor.Close()
	external := false
	for more := cursor.GoToFirstChild(); more; more = cursor.GoToNextSibling() {
		child := cursor.CurrentNode()
		external = external || child.Type() == "storage_class_specifier" && child.Content(source) == "extern"
		if cursor.CurrentFieldName() != "declarator" {
			continue
		}
		s := Symbol{Type: familyC(node.ChildByFieldName("type"), source), Defined: !external}
		name := unwrapC(child, &s)
		if name == nil || name.IsMissing() {
			continue
		}
		s.Name, s.At = name.Content(source), int(name.StartByte())
		s.Scope = analysis.Span{Start: s.At, End: len(source)}
		switch kind := node.Type(); {
		case kind == "field_declaration":
			s.Role = Member
		case kind == "type_definition":
			s.Role = TypeName
		case s.Role == Function:
			s.Defined = kind == "function_definition"
		default:
			s.Scope.End = scope.End
		}
		symbols = append(symbols, s)
	}
	return symbols
}

// unwrapC descends from a declarator to its name, adding what it passes to the symbol.
func unwrapC(node *sitter.Node, s *Symbol) *sitter.Node {
	for depth := 0; node != nil && !strings.HasSuffix(node.Type(), "identifier") && depth < maxNesting; depth++ {
		switch node.Type() {
		case "pointer_declarator", "array_declarator":
			s.Type += "*"
		case "function_declarator":
			s.Role = Function
		case "parenthesized_declarator":
			node = node.NamedChild(0)
			continue
		}
		node = node.ChildByFieldName("declarator")
	}
	return node
}

func familyC(specifier *sitter.Node, source []byte) string {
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
