package language

import (
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix"
)

// Repairer returns the language's repairer, which distrusts a fix that draws one of the language's marks.
func (l *Language) Repairer() (compilefix.Repairer, error) {
	repairer, err := compilefix.For(l.Fixes)
	repairer.Marks = l.marksIn
	return repairer, err
}

// marksIn returns a program's likely mistakes. One that cannot be parsed has none.
func (l *Language) marksIn(text string, warnings []compiler.Warning) (marks []compilefix.Mark) {
	file, err := syntax.Named(l.Name).Parse(text)
	if err != nil {
		return nil
	}
	findings, err := checks.Find(l.Checks, file, warnings)
	if err != nil {
		return nil
	}
	for _, f := range findings {
		if !f.Risk {
			unset := f.Code == "uninitialised" || f.Code == "computed-early"
			marks = append(marks, compilefix.Mark{Span: f.Span, Unset: unset})
		}
	}
	return marks
}
