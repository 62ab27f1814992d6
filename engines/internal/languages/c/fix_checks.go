package c

import (
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// onceAWarning reports whether an error is of a kind that older compilers let through.
func onceAWarning(p *propose.Problem) bool {
	callsGets := p.Is(explain.UnknownFunction) && p.Name == "gets"
	return callsGets || p.Is(pointerMixUp, pointerType, returnMismatch)
}

// checkedPatches offers the patches of the check that marks the same mistake where it builds.
func checkedPatches(r reading) (found suggestions) {
	for _, f := range r.types.Mend(r.Error) {
		for i, patch := range f.Patches {
			confidence := 0.3 / float64(i+1)
			if i == 0 && f.Sure() {
				confidence = usual
			}
			found = append(found, propose.Suggest(patch.Edits, patch.Title, f.Code).
				WithConfidence(confidence).Because(f.Message, f.Hint()))
		}
		if found != nil {
			return found
		}
	}
	switch {
	case r.Name == "gets":
		return refuse("'gets' was removed from C, since it cannot know how much room there is.",
			"Use 'fgets', and give it the size of the buffer.")
	case r.Is(pointerType):
		return refuse("This is the address of one type of value, where that of another is wanted.",
			"Make the two declarations agree. A cast would only hide the mistake.")
	case r.Is(returnMismatch):
		return refuse("This 'return' does not agree with the type of its function.",
			"A 'void' function returns no value, and any other must always return one.")
	}
	return nil
}
