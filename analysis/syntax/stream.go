package syntax

import "slices"

// Invocation reads a call, or a whole run of "<<" or ">>", which does the job of one on a stream. It returns the name
// of the function or the stream, and what that is given. For any other node it returns nothing.
func (n *Node) Invocation() (name string, given []*Node) {
	if n.Is("call") {
		return n.Name(), n.Get("arguments").Items()
	}
	if !n.Is("binary") || !n.Does("<<", ">>") {
		return "", nil
	}
	operator := n.Operator().Kind
	if n.Field == "left" && n.Parent.Does(operator) {
		return "", nil
	}
	for ; n.Is("binary") && n.Does(operator); n = n.Children[0] {
		given = append(given, n.Children[1])
	}
	if !n.Is("name", "qualified_identifier") {
		return "", nil
	}
	slices.Reverse(given)
	return n.Name(), given
}
