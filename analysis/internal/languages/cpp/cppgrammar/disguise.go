package cppgrammar

import (
	"regexp"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis/internal/grammar"
)

var newPointers = regexp.MustCompile(`^new +[\w:<>, ]+(\*[ *]*)\[`)

// disguise finds the two things that only the meaning of a name can settle. The parser takes "vector<int> v(n);"
// for a prototype, and "a < b || c > -1" for a template with arguments. It also hides the stars of "new int *[n]",
// which the parser cannot read.
func disguise(
	node *sitter.Node, kind string, source []byte, isValue func(name *sitter.Node) bool,
) (masks []grammar.Mask) {
	switch kind {
	case "pure_virtual_clause": // or a member's first value, as in "int count = 0;"
		if !strings.Contains(node.Parent().Content(source), "(") {
			zero := int(node.StartByte()) + strings.Index(node.Content(source), "0")
			masks = append(masks, grammar.Mask{At: zero, As: '1'})
		}
	case "new":
		start := int(node.StartByte())
		if stars := newPointers.FindSubmatchIndex(source[start:]); stars != nil {
			for at := stars[2]; at < stars[3]; at++ {
				masks = append(masks, grammar.Mask{At: start + at, As: ' '})
			}
		}
	case "declaration":
		for field, child := range children(node) {
			if field == "declarator" && child.Type() == "function_declarator" && constructs(node, child, isValue) {
				list := grammar.SpanOf(child.ChildByFieldName("parameters"))
				masks = append(masks, grammar.Mask{At: list.Start, As: '{', Kind: "argument_list"})
				masks = append(masks, grammar.Mask{At: list.End - 1, As: '}'})
			}
		}
	case "template_function", "template_method", "template_type":
		name, arguments := node.ChildByFieldName("name"), node.ChildByFieldName("arguments")
		if name != nil && arguments != nil && isValue(name) && node.Parent().Type() != "qualified_identifier" {
			masks = append(masks, grammar.Mask{At: int(arguments.StartByte()), As: '>', Kind: "<"})
		}
	}
	return masks
}

// constructs reports whether what was read as a prototype makes a variable. Either an argument is known to be a
// value, or it stands in a function, is of a class's type, and has nothing that only a parameter can have.
func constructs(declaration, declarator *sitter.Node, isValue func(name *sitter.Node) bool) bool {
	list, own := declarator.ChildByFieldName("parameters"), declaration.ChildByFieldName("type")
	if list == nil || own == nil || list.HasError() || list.NamedChildCount() == 0 {
		return false
	}
	hasValue := false
	for _, parameter := range children(list) {
		if !parameter.IsNamed() || parameter.IsExtra() {
			continue
		}
		kind, name := parameter.ChildByFieldName("type"), parameter.ChildByFieldName("declarator")
		isNamed := name != nil && name.Type() == "identifier"
		if kind == nil || isNamed || isBuiltIn(kind) || kind.StartByte() != parameter.StartByte() {
			return false
		}
		hasValue = hasValue || isValue(kind)
	}
	return hasValue || !isBuiltIn(own) && declaration.Parent().Type() == "compound_statement"
}

func isBuiltIn(kind *sitter.Node) bool {
	return kind.Type() == "primitive_type" || kind.Type() == "sized_type_specifier"
}
