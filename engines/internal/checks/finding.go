package checks

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Finding is what a check saw.
type Finding struct {
	Code    string
	Risk    bool // the code works today, and is unsafe
	Span    analysis.Span
	Message string  // one sentence
	Patches []Patch // best first; only a risk may have none
	// Warned says that it rests on a compiler's warning, which a patch must end to be of any use.
	Warned bool
}

// Patch is a way to mend a finding.
type Patch struct {
	Title string
	Edits analysis.Edits
}

// found starts a finding. Nodes among the arguments are written as quotations.
func found(at *node, format string, args ...any) *Finding {
	return &Finding{Span: at.Span, Message: say(format, args)}
}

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
	f.Patches = append(f.Patches, Patch{Edits: edits})
	return f
}

func (f *Finding) titled(format string, args ...any) *Finding {
	f.Patches[len(f.Patches)-1].Title = say(format, args)
	return f
}

// finish titles the patches, and keeps the finding to its first line.
func (f *Finding) finish(file *syntax.File) {
	for i, p := range f.Patches {
		if p.Title == "" {
			start, end := min(f.Span.Start, p.Edits[0].Start), max(f.Span.End, p.Edits[len(p.Edits)-1].End)
			f.Patches[i].Title = "Change to " + quote(p.Edits.Apply(file.Text[:end])[start:])
		}
	}
	f.Span.End = min(f.Span.End, file.Lines.Span(file.Lines.At(f.Span.Start)).End)
}

func quote(code string) string {
	const longest = 60
	text := []rune(strings.Join(strings.Fields(code), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return "'" + string(text) + "'"
}
