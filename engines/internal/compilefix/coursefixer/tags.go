package coursefixer

import (
	"fmt"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

// Error is what tags say of the error that is to be mended.
type Error struct {
	At         int
	Code, Name string
}

// Tags describe a proposal, or with no edits, the fix that no source thought of. They are keys in stored files,
// so more kinds may be added, and none changed.
func Tags(file *syntax.File, e Error, proposed patch.Patch) []string {
	edits := proposed.Edits
	if len(edits) == 0 {
		return []string{"none", e.Code + " | none"}
	}
	lines := file.Lines
	start := lines.Span(lines.At(edits[0].Start)).Start
	end := lines.Whole(lines.At(edits[len(edits)-1].End)).End
	old := file.Language.Lex(file.Text[start:end])
	fresh := file.Language.Lex(edits.Apply(file.Text[:end])[start:])
	source := proposed.Origin.Generator
	tags := []string{"from " + source, e.Code + " | from " + source}
	hunks := analysis.Diff(syntax.Texts(old), syntax.Texts(fresh))
	if len(hunks) == 0 || len(hunks) > maxSteps {
		return tags
	}
	describe := func(word func(syntax.Token) string) string {
		words := func(tokens []syntax.Token) (all []string) {
			for _, t := range tokens[:min(len(tokens), maxTokens)] {
				all = append(all, word(t))
			}
			return all
		}
		parts := make([]string, len(hunks))
		for i, h := range hunks {
			parts[i] = arrow(words(old[h.Old.Start:h.Old.End]), words(fresh[h.New.Start:h.New.End]))
		}
		return strings.Join(parts, " … ")
	}
	exact, shaped := describe(spelling), describe(shape)
	distance := max(-2, min(file.TokenFrom(edits[0].Start)-file.TokenFrom(e.At), 2))
	tags = append(tags,
		"edit "+exact,
		e.Code+" | edit "+exact,
		e.Code+" | shape "+shaped,
		fmt.Sprint("shape ", shaped, " | at ", distance),
		"shape "+shaped+" | after "+shapeAt(old, hunks[0].Old.Start-1),
		"shape "+shaped+" | before "+shapeAt(old, hunks[len(hunks)-1].Old.End),
	)
	if e.Name != "" {
		tags = append(tags, "name "+e.Name+" | edit "+exact)
	}
	return tags
}

// spelling keeps the text of students' strings out of a stored file.
func spelling(t syntax.Token) string {
	if t.Kind == syntax.String || t.Kind == syntax.Char {
		return "TEXT"
	}
	return strings.ToValidUTF8(t.Text, "?")
}

func shape(t syntax.Token) string {
	switch t.Kind {
	case syntax.Name:
		return "NAME"
	case syntax.Number:
		return "NUMBER"
	}
	return spelling(t)
}

// shapeAt may look past either end of a line.
func shapeAt(line []syntax.Token, i int) string {
	if i < 0 || i >= len(line) {
		return "EDGE"
	}
	return shape(line[i])
}
