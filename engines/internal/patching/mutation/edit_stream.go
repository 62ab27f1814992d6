package mutation

import (
	"slices"

	"darn/analysis/syntax"
)

// The templates of streams and references. Each is a part of a template that the ranker knows.

// isPlumbing reports whether an expression is a stream, a manipulator, or a link in a run of "<<" or ">>". None of
// those is a value that another could stand for.
func (s *Site) isPlumbing(n *syntax.Node) bool {
	streams := s.language.Streams
	if n.Is("name", "call") && slices.Contains(streams.Manipulators, n.Name()) {
		return n.Outer().Does("<<", ">>")
	}
	for n.Is("binary") && n.Does("<<", ">>") {
		n = n.Children[0]
	}
	return n.Is("name", "qualified_identifier") && slices.Contains(streams.Names, n.Name())
}

// isReadInto reports whether a value is what a stream reads into.
func (s *Site) isReadInto(n *syntax.Node) bool {
	return n.Field == "right" && n.Parent.Does(">>") && s.isPlumbing(n.Parent)
}

// streamItems adds an item to what a stream is given, or takes one away, as is done with a call's arguments.
func streamItems(s *Site) {
	for _, n := range s.Values {
		stream, given := n.Invocation()
		if !n.Is("binary") || !slices.Contains(s.language.Streams.Names, stream) {
			continue
		}
		arrows := n.Operator().Kind
		items := s.partsOf(given)
		end := s.before(items[len(items)-1].To)
		for _, v := range s.nearest(8, anyVariable) {
			s.replace(end, arrows+" $1", v.token)
		}
		for i, item := range items {
			if len(items) > 1 {
				s.replace(Part{item.node, item.From - 1, item.To}, "")
			}
			if i > 0 {
				previous := items[i-1]
				s.replace(Part{n, previous.From, item.To}, "$1 "+arrows+" $2", s.tokens(item), s.tokens(previous))
			}
			if arrows == "<<" {
				s.addSeparators(item)
			}
		}
	}
}

// addSeparators offers what is forgotten around an item that is printed, and each such thing for another.
func (s *Site) addSeparators(item Part) {
	streams := s.language.Streams
	isForgotten := slices.Contains(streams.Forgotten, syntax.Format(s.tokens(item)))
	for _, forgotten := range streams.Forgotten {
		if isForgotten {
			s.replace(item, forgotten)
		} else {
			s.replace(s.before(item.To), "<< "+forgotten)
		}
	}
	if isForgotten || item.node.Is("string", "char") {
		return
	}
	for _, format := range streams.Formats {
		s.replace(s.before(item.From), format+" <<")
	}
}

// references makes a parameter or a loop's variable a reference, or a copy.
func references(s *Site) {
	for i, owner := range s.Owners {
		isDeclared := owner.Is("name") &&
			(owner.Parent.Is("parameter_declaration") || owner.Parent.Is("each") && owner.Field == "left")
		switch {
		case !s.language.References:
		case isDeclared:
			s.replace(s.token(i), "&$0")
		case s.Texts[i] == "&" && owner.Is("reference_declarator"):
			s.replace(s.token(i), "")
		}
	}
}
