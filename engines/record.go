package engines

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"darn/analysis"
)

// recordVersion rises only if a field is changed or removed.
const recordVersion = 1

// These shapes are a promise to editors. Fields may be added, and none changed.
type (
	record struct {
		Version  int            `json:"version"`
		Path     string         `json:"path"`
		Text     string         `json:"text"`
		Args     []string       `json:"args"`
		Input    string         `json:"input"`
		Output   string         `json:"output"`
		Status   int            `json:"status"`
		Stopped  Stop           `json:"stopped"`
		Unbuilt  bool           `json:"unbuilt,omitzero"`
		Crashed  bool           `json:"crashed,omitzero"`
		Findings []FindingEntry `json:"findings"`
	}
	// FindingEntry is a finding as JSON has it. Lines count from 1, and columns from 1 in characters.
	FindingEntry struct {
		Kind        Kind   `json:"kind"`
		Line        int    `json:"line"`
		Column      int    `json:"column"`
		EndLine     int    `json:"endLine,omitzero"`
		EndColumn   int    `json:"endColumn,omitzero"`
		Message     string `json:"message"`
		Code        string `json:"code,omitzero"`
		Explanation string `json:"explanation,omitzero"`
		Feedback    string `json:"feedback,omitzero"`
		Link        string `json:"link,omitzero"`
		Rank        int    `json:"rank,omitzero"`
		*Trace
	}
)

// Entry returns a finding of a text in the form that JSON has.
func (f Finding) Entry(text string, lines analysis.Lines) FindingEntry {
	entry := FindingEntry{
		Kind:        f.Kind,
		Message:     f.Message,
		Code:        f.Code,
		Explanation: f.Explanation,
		Feedback:    f.Feedback,
		Link:        f.Link,
		Rank:        f.Position,
		Trace:       f.Trace,
	}
	entry.Line, entry.Column = placeOf(text, lines, f.Span.Start)
	return entry
}

func placeOf(text string, lines analysis.Lines, offset int) (line, column int) {
	number := lines.At(offset)
	before := strings.TrimPrefix(text[lines.Span(number).Start:offset], analysis.ByteOrderMark)
	return number + 1, utf8.RuneCountInString(before) + 1
}

// offsetOf is the reverse of placeOf. It keeps a place that is out of range inside its line, or the text.
func offsetOf(text string, lines analysis.Lines, line, column int) int {
	span := lines.Span(max(line-1, 0))
	rest := strings.TrimPrefix(text[span.Start:span.End], analysis.ByteOrderMark)
	for ; column > 1 && rest != ""; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return span.End - len(rest)
}

// Record returns the run as one JSON document, which ReadRecord reads.
func (r Run) Record() ([]byte, error) {
	out := record{
		Version:  recordVersion,
		Path:     r.Path,
		Text:     r.Text,
		Args:     append([]string{}, r.Args...),
		Input:    r.Input,
		Output:   r.Output,
		Status:   r.Status,
		Stopped:  r.Stopped,
		Unbuilt:  r.Unbuilt,
		Crashed:  r.Crashed,
		Findings: []FindingEntry{},
	}
	lines := analysis.NewLines(r.Text)
	for _, f := range r.Findings {
		entry := f.Entry(r.Text, lines)
		entry.EndLine, entry.EndColumn = placeOf(r.Text, lines, f.Span.End)
		out.Findings = append(out.Findings, entry)
	}
	data, err := json.Marshal(out)
	return append(data, '\n'), err
}

// ReadRecord returns the run that a record describes. The findings' spans are in the run's Text, and the course's
// policy was applied to them when it was written.
func ReadRecord(data []byte) (Run, error) {
	var in record
	if err := json.Unmarshal(data, &in); err != nil {
		return Run{}, fmt.Errorf("it is not the record of a run: %w", err)
	}
	if in.Version != recordVersion {
		return Run{}, errors.New("it is not the record of a run, or a newer darn wrote it")
	}
	r := Run{
		Path:    in.Path,
		Text:    in.Text,
		Args:    in.Args,
		Input:   in.Input,
		Output:  in.Output,
		Status:  in.Status,
		Stopped: in.Stopped,
		Unbuilt: in.Unbuilt,
		Crashed: in.Crashed,
	}
	lines := analysis.NewLines(in.Text)
	for _, entry := range in.Findings {
		start := offsetOf(in.Text, lines, entry.Line, entry.Column)
		end := offsetOf(in.Text, lines, entry.EndLine, entry.EndColumn)
		if entry.Kind == Runtime && entry.Trace == nil {
			entry.Trace = &Trace{}
		}
		r.Findings = append(r.Findings, Finding{
			Kind:        entry.Kind,
			Span:        analysis.Span{Start: start, End: max(start, end)},
			Message:     entry.Message,
			Code:        entry.Code,
			Explanation: entry.Explanation,
			Feedback:    entry.Feedback,
			Link:        entry.Link,
			Trace:       entry.Trace,
		})
	}
	return r, nil
}
