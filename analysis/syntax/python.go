package syntax

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	grammar "github.com/smacker/go-tree-sitter/python"

	"darn/analysis"
)

// Python is the Python language.
var Python = &Language{
	Name:        "python",
	LineComment: "#",
	Library: strings.Fields(`True False None self print input int float str bool list dict set tuple len range map
		filter zip enumerate sorted reversed sum min max abs round pow divmod ord chr all any open type isinstance exit super`),
	Offside:    true,
	Sample:     "print(1)\n",
	declare:    declarePython,
	extensions: []string{".py"},
	grammar:    grammar.GetLanguage(),
	lexeme:     lexeme(`#[^\r\n]*`, `"""(?s:.*?)"""|'''(?s:.*?)'''`, quoted, words, `\*\*=?|//=?|:=`, operators),
	keywords: set(`and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`),
	literals: set("string"),
	blocks:   set("block"),
	scopes:   set("function_definition lambda list_comprehension set_comprehension dictionary_comprehension generator_expression"),
	statements: map[string]Statement{
		"import_statement": Import, "import_from_statement": Import,
		"function_definition": Definition, "class_definition": Definition, "expression_statement": Expression,
		"if_statement": Branch, "elif_clause": Branch, "else_clause": Branch,
		"for_statement": Loop, "while_statement": Loop,
		"return_statement": Return, "break_statement": Jump, "continue_statement": Jump, "raise_statement": Jump,
	},
}

func declarePython(node *sitter.Node, kind string, source []byte, scope analysis.Span) []Symbol {
	var bound *sitter.Node
	role := Variable
	switch kind {
	case "assignment", "for_statement", "for_in_clause":
		bound = node.ChildByFieldName("left")
	case "function_definition":
		bound, role = node.ChildByFieldName("name"), Function
	case "class_definition":
		bound, role = node.ChildByFieldName("name"), TypeName
	case "parameters", "lambda_parameters", "as_pattern_target":
		bound = node
	case "import_statement", "import_from_statement":
		bound, role = node, Macro
	}
	if bound == nil {
		return nil
	}
	return targetsPython(bound, source, role, scope)
}

// targetsPython finds the names that a pattern binds.
func targetsPython(node *sitter.Node, source []byte, role Role, scope analysis.Span) (symbols []Symbol) {
	children := int(node.NamedChildCount())
	switch node.Type() {
	case "identifier":
		return []Symbol{symbolAt(node, source, role, scope)}
	case "attribute", "subscript":
		return nil
	case "default_parameter", "typed_parameter", "typed_default_parameter", "dotted_name":
		children = min(children, 1)
	}
	for i := range children {
		symbols = append(symbols, targetsPython(node.NamedChild(i), source, role, scope)...)
	}
	return symbols
}
