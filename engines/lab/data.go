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
	"darn/engines/internal/common/change"
)

// The data sets of students' own programs come from courses in one language, and were collected under C99.
const (
	courseLanguage = "c"
	courseFile     = "main.c"
)

// heirLanguage is the one that most of those programs are also written in. No set has its own students' mistakes.
const heirLanguage = "cpp"

var courseFlags = []string{"-std=c99"}

// fromCourse reports whether the rows in a language are those of the courses.
func fromCourse(language string) bool { return language == courseLanguage }

// row is a program and its fix, as docs/training.md describes them.
type row struct {
	Language   string `json:"language"`
	Group      string `json:"group"`
	Broken     string `json:"broken"`
	Buggy      string `json:"buggy"`
	Fixed      string `json:"fixed"`
	StringOnly bool   `json:"string_only"`

	borrowed bool // it was written in another language, and may not build in this one
	slips    int  // in how many ways Fixed is to be corrupted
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
		rows, err = appendRows(rows, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return rows, nil
}

const trainSuffix = "_train.jsonl.gz"

// eachRow calls read once for each row of a set's file, with a decoder that stands at that row.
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
			return nil // a folder of data may hold languages that darn does not read
		}
		r.Group = set + "/" + r.Group
		if r.Fixed != "" {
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
	p.before, err = language.Parse(cmp.Or(r.Broken, r.Buggy))
	if err != nil {
		return p, err
	}
	p.after, err = language.Parse(r.Fixed)
	if err != nil {
		return p, err
	}
	p.hunks = change.Hunks(p.before, p.after)
	return p, nil
}

// separate gives a row for each change of a fix.
func (r row) separate(p pair) (rows []row) {
	for _, text := range change.Separate(p.before, p.after) {
		rows = append(rows, row{Language: r.Language, Group: r.Group, Buggy: text, Fixed: r.Fixed})
	}
	return rows
}
