package checks

// freedBy returns the pointer that an expression frees or deletes, or nil.
func (p *Pass) freedBy(e *node) *node {
	switch {
	case e.Is("delete_expression"):
		return e.Item(-1)
	case p.CallsLibrary(e, "free"):
		return Argument(e, 0)
	}
	return nil
}

// afterFree returns the next read of the pointer that a statement frees, if nothing can come between them.
func (p *Pass) afterFree(statement *node) *node {
	pointer := p.local(p.freedBy(statement.Item(0)))
	if pointer == nil || !statement.Parent.Is("block") {
		return nil
	}
	for next := statement.Sibling(1); next != nil; next = next.Sibling(1) {
		if next.Has("labeled_statement", "preproc_if", "preproc_ifdef") {
			return nil
		}
		if mentions := inside(pointer.mentions, next.Span); len(mentions) > 0 {
			return readOfOldValue(mentions)
		}
		if next.Is(jumps...) || p.CallsLibrary(next.Item(0), "exit", "abort") {
			return nil
		}
	}
	return nil
}

// readOfOldValue returns the first of a variable's mentions that reads it, unless a write takes effect sooner.
func readOfOldValue(mentions []*node) *node {
	if !changes(mentions[0]) {
		return mentions[0]
	}
	// In p = p->next, the second mention is read before the first is written.
	if len(mentions) > 1 && !changes(mentions[1]) && mentions[0].Parent.Holds(mentions[1]) {
		return mentions[1]
	}
	return nil
}
