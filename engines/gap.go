package engines

import (
	"darn/analysis/compiler"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/settings"
)

// Unchecked returns what darn could not check for want of the project's build, and how to tell it. Its What is empty if
// there is nothing, or if the course's policy hides compile errors.
func (p *Program) Unchecked() compiler.Gap {
	gap := p.subject.Gap
	if p.Reveal().Compile == settings.Off {
		return compiler.Gap{}
	}
	if plain := explain.WithoutAdvice(gap.What); plain != gap.What { // a doubtful error's advice is doubtful too
		gap.What = plain + ")"
	}
	return gap
}
