package syntax

import grammar "github.com/smacker/go-tree-sitter/python"

var python = &Language{
	Name:        "python",
	LineComment: "#",
	extensions:  []string{".py"},
	grammar:     grammar.GetLanguage(),
	lexeme:      lexeme(`#[^\r\n]*`, `"""(?s:.*?)"""|'''(?s:.*?)'''`, quoted, words, `\*\*=?|//=?|:=`, operators),
	keywords: set(`and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`),
	literals: set("string"),
	blocks:   set("block"),
	statements: map[string]Statement{
		"import_statement": Import, "import_from_statement": Import,
		"function_definition": Definition, "class_definition": Definition, "expression_statement": Expression,
		"if_statement": Branch, "elif_clause": Branch, "else_clause": Branch,
		"for_statement": Loop, "while_statement": Loop,
		"return_statement": Return, "break_statement": Jump, "continue_statement": Jump, "raise_statement": Jump,
	},
}
