package lsp

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/engines/settings"
)

// hoverTimeout is how long a hover waits for the compiler. An editor may hold other servers' hovers that long.
const hoverTimeout = time.Second

// Hover explains a line that ranks high, and starts on its patches. It says nothing of other lines.
// It never waits for the model: lines that have no score yet get one for the next hover.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d := s.current(params.TextDocument.URI)
	line := int(params.Position.Line)
	if d == nil {
		return nil, nil
	}
	s.attend(d, line)
	if !d.options.Model || d.waitsForSave() {
		return nil, nil
	}
	jsonrpc2.Async(ctx)
	ctx, cancel := context.WithTimeout(ctx, hoverTimeout)
	defer cancel()
	program, _ := d.program.wait(ctx) // the task has already shown any error
	if program == nil || program.Hidden.Hover {
		return nil, nil
	}
	noWait, stop := context.WithCancel(ctx)
	stop()
	suspect, ok := s.suspectAt(noWait, d, program, line)
	if !ok {
		return nil, nil
	}
	marks, _ := d.marks.wait(ctx)
	marks = program.MarksOn(marks, line)
	hints, _ := d.hints.peek()
	isHinted := slices.ContainsFunc(hints, func(h engines.Suspect) bool { return h.Line.Number == line })
	paragraphs := s.assess(suspect, isHinted, marks)
	if len(marks) == 0 && program.Reveal().Logic == settings.Fix { // a mark has patches of its own
		paragraphs = append(paragraphs, s.guesses(d, line)...)
	}
	paragraphs[0] = "darn: " + paragraphs[0]
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(paragraphs, "\n\n")}
	if s.can.markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: content, Range: new(d.mapper.Range(suspect.Span))}, nil
}

// assess gives a line's rank and the evidence against it. It leaves out what the editor shows beside it anyway.
func (s *server) assess(suspect engines.Suspect, isHinted bool, marks []engines.Mark) (paragraphs []string) {
	add := func(more ...string) {
		for _, paragraph := range more {
			if !slices.Contains(paragraphs, paragraph) {
				paragraphs = append(paragraphs, paragraph)
			}
		}
	}
	isRankShown := s.can.diagnosticsInHover && isHinted
	if !isRankShown {
		add(suspect.Message + ".")
	}
	if !s.can.diagnosticsInHover {
		for _, m := range marks {
			add("Evidence: " + s.literal(m.Message))
			add(s.feedback(m.Finding)...)
		}
	}
	add(strings.Join(append(suspect.Line.Reasons(s.literal), "The model has only read the program, and has not run it."), " "))
	if !isRankShown {
		add(s.feedback(suspect.Finding)...)
	}
	return paragraphs
}

// feedback gives the instructor's words as text, and the link as a link.
func (s *server) feedback(f engines.Finding) (paragraphs []string) {
	text := strings.Join(strings.Fields(f.Feedback), " ")
	link := f.Link
	if s.can.markdown {
		text = markup.ReplaceAllString(text, `\$0`)
		link = "<" + strings.NewReplacer("<", "%3C", ">", "%3E").Replace(link) + ">"
	}
	if text != "" {
		paragraphs = append(paragraphs, "From your course: "+text)
	}
	if f.Link != "" {
		paragraphs = append(paragraphs, link)
	}
	return paragraphs
}

var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&$]")

func (s *server) guesses(d *snapshot, line int) (paragraphs []string) {
	patches := s.offer(d, topic{engines.Hint, line})
	patches.start()
	candidates, ready := patches.peek()
	if !ready {
		return []string{"Patches for this line are on their way to its quick fixes."}
	}
	if len(candidates) == 0 {
		return nil
	}
	var list []string
	for i, c := range candidates {
		list = append(list, fmt.Sprintf("%d. %s", i+1, s.literal(c.Title)))
	}
	return []string{"Its quick fixes have these untested guesses:", strings.Join(list, "\n")}
}

// literal wraps text in a code span, so that the user's code in it is not read as Markdown.
func (s *server) literal(text string) string {
	text = strings.Join(strings.Fields(text), " ") // a blank line would end the span
	if !s.can.markdown {
		return text
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 { // the text may start or end with a backtick
		text = " " + text + " "
	}
	return fence + text + fence
}
