package syntax

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	grammar "github.com/smacker/go-tree-sitter/java"

	"darn/analysis"
)

// Java is the Java language.
var Java = &Language{
	Name:        "java",
	LineComment: "//",
	Library: strings.Fields(`true false null main java util io String System out in print println printf Math Integer Long
		Double Character Arrays Collections Scanner StringBuilder List ArrayList Map HashMap Set HashSet
		length size equals charAt nextInt nextLine next get add put`),
	Sample:     "class Main { String name; }\n",
	declare:    declareJava,
	extensions: []string{".java"},
	grammar:    grammar.GetLanguage(),
	lexeme:     lexeme(slashComments, `"""(?s:.*?)"""`, quoted, words, `>>>=?|::`, operators),
	keywords: set(`abstract assert boolean break byte case catch char class continue default do double else enum
		extends final finally float for if implements import instanceof int interface long new package private
		protected public return short static super switch synchronized this throw throws try void volatile while`),
	literals: set("string_literal character_literal"),
	blocks:   set("block class_body interface_body enum_body constructor_body switch_block"),
	scopes: set(`block class_body constructor_body switch_block for_statement enhanced_for_statement
		method_declaration constructor_declaration lambda_expression`),
	statements: map[string]Statement{
		"import_declaration": Import, "package_declaration": Import,
		"class_declaration": Definition, "method_declaration": Definition, "constructor_declaration": Definition,
		"local_variable_declaration": Declaration, "field_declaration": Declaration, "expression_statement": Expression,
		"if_statement": Branch, "switch_expression": Branch,
		"for_statement": Loop, "enhanced_for_statement": Loop, "while_statement": Loop, "do_statement": Loop,
		"return_statement": Return, "break_statement": Jump, "continue_statement": Jump, "throw_statement": Jump,
	},
}

func declareJava(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol {
	typed, role := node, Variable
	switch kind {
	case "variable_declarator":
		typed = node.Parent()
	case "formal_parameter":
	case "enhanced_for_statement":
		scope = spanOf(node)
	case "method_declaration":
		role = Function
	case "class_declaration", "interface_declaration", "enum_declaration", "record_declaration":
		role = TypeName
	default:
		return nil
	}
	name := node.ChildByFieldName("name")
	if name == nil || name.IsMissing() {
		return nil
	}
	if role != Variable {
		return []Symbol{symbolAt(name, source, role, analysis.Span{End: len(source)})}
	}
	s := symbolAt(name, source, role, scope)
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
	family, known := familiesJava[strings.TrimSpace(base)]
	if !known {
		family = "struct"
	}
	s.Type = family + strings.Repeat("*", strings.Count(text, "["))
	return []Symbol{s}
}

var familiesJava = map[string]string{
	"int": "int", "long": "int", "short": "int", "byte": "int", "float": "float", "double": "float",
	"char": "char", "boolean": "boolean", "String": "String",
}
