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
	pattern := filepath.Join(data, kind, "*"+trainSuffix)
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

const trainSuffix = "_train.jsonl.gz"

// eachRow has read decode each row of a set's file.
func eachRow(path string, read func(set string, decoder *json.Decoder) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	for decoder := json.NewDecoder(unzipped); err == nil && decoder.More(); {
		err = read(strings.TrimSuffix(filepath.Base(path), trainSuffix), decoder)
	}
	return err
}

func appendRows(rows []row, path string) ([]row, error) {
	err := eachRow(path, func(set string, decoder *json.Decoder) error {
		var r row
		if err := decoder.Decode(&r); err != nil {
			return err
		}
		if syntax.Named(r.Language) == nil {
			return fmt.Errorf("a row has the unknown language %q", r.Language)
		}
		if r.Group = set + "/" + r.Group; r.Fixed != "" {
			rows = append(rows, r)
		}
		return nil
	})
	return rows, err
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
	keys := lineTexts(file)
	for i := range keys {
		if file.Language.Offside {
			keys[i] = fmt.Sprint(file.Code[i].Depth, keys[i])
		}
	}
	return keys
}

func lineTexts(file *syntax.File) []string {
	texts := make([]string, len(file.Code))
	for i, line := range file.Code {
		texts[i] = strings.Join(syntax.Texts(line.Tokens), " ")
	}
	return texts
}

// oneLine reports whether a hunk replaces, inserts or deletes a single line.
func oneLine(h analysis.Hunk) bool { return h.Old.End-h.Old.Start <= 1 && h.New.End-h.New.Start <= 1 }

// separate splits a fix into programs that each have all of it but one line or run of lines. Students'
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
			old := wholeLines(p.before, step.Old)
			undo := analysis.Edits{{Span: wholeLines(p.after, step.New), Text: p.before.Text[old.Start:old.End]}}
			rows = append(rows, row{Language: r.Language, Group: r.Group, Buggy: undo.Apply(r.Fixed), Fixed: r.Fixed})
		}
	}
	return rows
}

// wholeLines returns the bytes of a run of code lines.
func wholeLines(file *syntax.File, lines analysis.Span) analysis.Span {
	start := len(file.Text)
	if lines.Start < len(file.Code) {
		start = file.Lines.Whole(file.Code[lines.Start].Number).Start
	}
	if lines.End == lines.Start {
		return analysis.Span{Start: start, End: start}
	}
	return analysis.Span{Start: start, End: file.Lines.Whole(file.Code[lines.End-1].Number).End}
}
