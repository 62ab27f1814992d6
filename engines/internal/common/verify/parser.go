package verify

import (
	"context"

	"darn/analysis/compiler"
)

// reparse is the parser's stand-in for a compiler's check. A text that parses worse than the subject
// gets an error for it, sure or not.
func (s *Subject) reparse(ctx context.Context, texts []string) ([]compiler.Report, error) {
	found := make([]compiler.Report, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		file, err := s.File.Language.Parse(text)
		if err != nil {
			return nil, err
		}
		found[i].Errors = compiler.Obvious(file)
		// A doubt is a token that the parser missed, without being sure that this is an error.
		doubtsBefore := len(s.File.Missing) - len(s.Errors)
		doubtsAfter := len(file.Missing) - len(found[i].Errors)
		if len(file.Unparsed) > len(s.File.Unparsed) || doubtsAfter > doubtsBefore {
			found[i].Errors = append(found[i].Errors, compiler.Error{Message: "the parser cannot read this"})
		}
	}
	return found, nil
}
