package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"darn/engines"
)

// Hover explains a hinted line, and starts on its patches. It never waits, and says nothing of other lines.
func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d := s.current(params.TextDocument.URI)
	if d == nil {
		return nil, nil
	}
	suspects, _ := d.suspects.peek()
	for _, suspect := range suspects {
		if suspect.Line.Number == int(params.Position.Line) {
			patches := s.offer(d, topic{engines.Hint, suspect.Line.Number})
			patches.start()
			return &protocol.Hover{Contents: s.explain(suspect, patches), Range: new(d.mapper.Range(suspect.Span))}, nil
		}
	}
	return nil, nil
}

func (s *server) explain(suspect engines.Suspect, patches *task[[]engines.Candidate]) *protocol.MarkupContent {
	paragraphs := []string{
		fmt.Sprintf("darn: %s.", suspect.Message),
		"The rank comes from a small model that compares the lines of this file with bugs that it has seen. " +
			"It has not run the program, and it ranks the lines of a correct one too.",
	}
	switch candidates, ready := patches.peek(); {
	case !ready:
		paragraphs = append(paragraphs, "Patches for this line are on their way to its code actions.")
	case len(candidates) > 0:
		var list []string
		for i, c := range candidates {
			list = append(list, fmt.Sprintf("%d. %s", i+1, s.literal(c.Title)))
		}
		paragraphs = append(paragraphs, "Its code actions have these untested guesses:", strings.Join(list, "\n"))
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(paragraphs, "\n\n")}
	if s.can.markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return content
}

// literal keeps a title, which quotes the user's code, from being read as Markdown.
func (s *server) literal(text string) string {
	if !s.can.markdown {
		return text
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + text + fence // a title neither starts nor ends with a backtick
}
