package checks

import "slices"

// afterFree returns the next mention of the pointer that a statement frees, if nothing can come between them.
func (s *scene) afterFree(statement *node) *node {
	pointer := argument(statement.Item(0), 0)
	if !s.library(statement.Item(0), "free") || s.local(pointer) == nil || !statement.Parent.Is("block") {
		return nil
	}
	for next := statement.Sibling(1); next != nil && !next.Has("labeled_statement", "preproc_if", "preproc_ifdef"); next = next.Sibling(1) {
		if mentions := inside(s.variables[pointer].mentions, next.Span); len(mentions) > 0 {
			if i := slices.IndexFunc(mentions, func(m *node) bool { return !changes(m) }); i == 0 || i == 1 && mentions[0].Parent.Holds(mentions[1]) {
				return mentions[i]
			}
			return nil
		}
		if next.Is(jumps...) || s.library(next.Item(0), "exit", "abort") {
			break
		}
	}
	return nil
}
