package lab

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// row is a program and its fix, as docs/training.md describes them.
type row struct {
	Language   string `json:"language"`
	Group      string `json:"group"`
	Broken     string `json:"broken"`
	Buggy      string `json:"buggy"`
	Fixed      string `json:"fixed"`
	StringOnly bool   `json:"string_only"`
}

// readRows reads the rows that have a fix from every _train set of one kind.
func readRows(data, kind string) ([]row, error) {
	pattern := filepath.Join(data, kind, "*_train.jsonl.gz")
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("there is no %s; docs/training.md says where the data comes from", pattern)
	}
	var rows []row
	for _, path := range paths {
		if rows, err = appendRows(rows, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return rows, nil
}

func appendRows(rows []row, path string) ([]row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	set := strings.TrimSuffix(filepath.Base(path), "_train.jsonl.gz")
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var r row
		if err := decoder.Decode(&r); err != nil {
			return nil, err
		}
		if syntax.Named(r.Language) == nil {
			return nil, fmt.Errorf("a row has the unknown language %q", r.Language)
		}
		if r.Group = set + "/" + r.Group; r.Fixed != "" {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// pair is a parsed row.
type pair struct {
	before, after *syntax.File
	hunks         []analysis.Hunk // between their code lines
}

func (r row) parse() (p pair, err error) {
	language := syntax.Named(r.Language)
	if p.before, err = language.Parse(cmp.Or(r.Broken, r.Buggy)); err != nil {
		return p, err
	}
	if p.after, err = language.Parse(r.Fixed); err != nil {
		return p, err
	}
	p.hunks = analysis.Diff(lineKeys(p.before), lineKeys(p.after))
	return p, nil
}

// lineKeys are equal for lines that differ only in comments and spacing that means nothing.
func lineKeys(file *syntax.File) []string {
	keys := make([]string, len(file.Code))
	for i, line := range file.Code {
		if keys[i] = strings.Join(syntax.Texts(line.Tokens), " "); file.Language.Name == "python" {
			keys[i] = fmt.Sprint(line.Depth, keys[i])
		}
	}
	return keys
}

// oneLine reports whether a hunk replaces, inserts or deletes a single line.
func oneLine(h analysis.Hunk) bool { return h.Old.End-h.Old.Start <= 1 && h.New.End-h.New.Start <= 1 }

// separate splits a fix of several lines into programs that each have all of it but one line. Students'
// C is scarce, and most of their fixes change more than one line.
func (r row) separate(p pair) []row {
	var rows []row
	for _, h := range p.hunks {
		steps := []analysis.Hunk{h}
		if n := h.Old.End - h.Old.Start; n > 1 && n == h.New.End-h.New.Start {
			steps = nil
			for i := range n {
				steps = append(steps, analysis.Hunk{
					Old: analysis.Span{Start: h.Old.Start + i, End: h.Old.Start + i + 1},
					New: analysis.Span{Start: h.New.Start + i, End: h.New.Start + i + 1},
				})
			}
		}
		for _, step := range steps {
			if oneLine(step) {
				old := wholeLines(p.before, step.Old)
				undo := analysis.Edits{{Span: wholeLines(p.after, step.New), Text: p.before.Text[old.Start:old.End]}}
				rows = append(rows, row{Language: r.Language, Group: r.Group, Buggy: undo.Apply(r.Fixed), Fixed: r.Fixed})
			}
		}
	}
	return rows
}

// wholeLines returns the bytes of none or one code line.
func wholeLines(file *syntax.File, lines analysis.Span) analysis.Span {
	if lines.Start == len(file.Code) {
		return analysis.Span{Start: len(file.Text), End: len(file.Text)}
	}
	span := file.Lines.Whole(file.Code[lines.Start].Number)
	if lines.End == lines.Start {
		span.End = span.Start
	}
	return span
}
