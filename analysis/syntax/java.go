package syntax

import grammar "github.com/smacker/go-tree-sitter/java"

var java = &Language{
	Name:        "java",
	LineComment: "//",
	extensions:  []string{".java"},
	grammar:     grammar.GetLanguage(),
	lexeme:      lexeme(slashComments, `"""(?s:.*?)"""`, quoted, words, `>>>=?|::`, operators),
	keywords: set(`abstract assert boolean break byte case catch char class continue default do double else enum
		extends final finally float for if implements import instanceof int interface long new package private
		protected public return short static super switch synchronized this throw throws try void volatile while`),
	literals: set("string_literal character_literal"),
	blocks:   set("block class_body interface_body enum_body constructor_body switch_block"),
	statements: map[string]Statement{
		"import_declaration": Import, "package_declaration": Import,
		"class_declaration": Definition, "method_declaration": Definition, "constructor_declaration": Definition,
		"local_variable_declaration": Declaration, "field_declaration": Declaration, "expression_statement": Expression,
		"if_statement": Branch, "switch_expression": Branch,
		"for_statement": Loop, "enhanced_for_statement": Loop, "while_statement": Loop, "do_statement": Loop,
		"return_statement": Return, "break_statement": Jump, "continue_statement": Jump, "throw_statement": Jump,
	},
}
