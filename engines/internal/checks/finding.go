package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

// Generator is the name of the checks in the origin of their patches.
const Generator = "checks"

// Finding is what a check saw.
type Finding struct {
	Code    string
	Risk    bool // the code works today, and is unsafe
	Span    analysis.Span
	Message string        // one sentence
	Patches []patch.Patch // best first; only a risk or a certain finding may have none
	// Warned says that it rests on a compiler's warning, which a patch must end to be of any use.
	Warned bool
	// Certain says that the code must fail, so that the finding is worth showing with no patch.
	Certain bool

	hint string // stands in for Message where that would give the patch away
	sure bool   // the types leave no doubt of the first patch
}

// Sure reports whether the program's types leave no doubt of the first patch.
func (f Finding) Sure() bool { return f.sure }

func (f *Finding) surely() *Finding {
	f.sure = true
	return f
}

// Hint says what is wrong, and not what to write.
func (f Finding) Hint() string { return cmp.Or(f.hint, f.Message) }

// found starts a finding. Nodes among the arguments are written as quotations.
func found(at *node, format string, args ...any) *Finding {
	return &Finding{Span: at.Span, Message: say(format, args)}
}

// say formats a sentence, and quotes each node among the arguments.
func say(format string, args []any) string {
	words := slices.Clone(args)
	for i, arg := range args {
		if n, ok := arg.(*node); ok {
			words[i] = quote(n.Text())
		}
	}
	return fmt.Sprintf(format, words...)
}

// patch adds a patch. Its title is the code that it leaves, unless titled gives it another.
func (f *Finding) patch(edits ...analysis.Edit) *Finding {
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	f.Patches = append(f.Patches, patch.Patch{Edits: edits})
	return f
}

// titled gives the latest patch a title.
func (f *Finding) titled(format string, args ...any) *Finding {
	f.Patches[len(f.Patches)-1].Title = say(format, args)
	return f
}

// finish says which check made the finding and its patches, titles them, and keeps the finding to its first line.
func (f *Finding) finish(c *check, file *syntax.File) {
	f.Code = c.code
	f.Risk = c.risk
	f.Warned = c.readsWarnings
	f.Certain = c.certain
	f.hint = c.hint
	for i := range f.Patches {
		proposed := &f.Patches[i]
		proposed.Origin = patch.Origin{Generator: Generator, Rule: c.code}
		if proposed.Title == "" {
			proposed.Title = "Change to " + quote(edited(file, f.Span, proposed.Edits))
		}
	}
	firstLine := file.Lines.Span(file.Lines.At(f.Span.Start))
	f.Span.End = min(f.Span.End, firstLine.End)
}

// edited returns the text that some edits leave in a span, which is widened to hold them all.
func edited(file *syntax.File, span analysis.Span, edits analysis.Edits) string {
	start := min(span.Start, edits[0].Start)
	end := max(span.End, edits[len(edits)-1].End)
	return edits.Apply(file.Text[:end])[start:]
}

// quote puts code on one line in quotation marks, and cuts it short if it is long.
func quote(code string) string {
	const longest = 60
	text := []rune(strings.Join(strings.Fields(code), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return "'" + string(text) + "'"
}
