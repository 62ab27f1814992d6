package class

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/cmd/darn/internal/output"
)

// columns are a promise to other programs. More may be added at the end.
var columns = []string{
	"submission", "file", "language", "status",
	"line", "column", "kind", "code", "message", "explanation", "feedback", "link", "fix", "checked",
}

// formula matches where a spreadsheet would start a formula. In many countries a semicolon starts a cell too.
var formula = regexp.MustCompile(`(^|;)([\s\p{Z}"]*[-=+@＝＋－＠])`)

// WriteCSV writes a row for each finding, and one for each file that has none.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{columns}
	for _, e := range r.Entries {
		row := func(cells ...string) {
			cells = append([]string{e.Submission, e.Path, e.Language, string(e.Status())}, cells...)
			for i, cell := range cells {
				cells[i] = formula.ReplaceAllString(output.Printable(strings.ReplaceAll(cell, "\n", " ")), "$1'$2")
			}
			rows = append(rows, append(cells, make([]string, len(columns)-len(cells))...))
		}
		for _, item := range e.Items {
			fix := cmp.Or(item.Patch, e.Repair, &Fix{})
			row(strconv.Itoa(item.Line), strconv.Itoa(item.Column), string(item.Kind), item.Code,
				item.Message, item.Explanation, strings.TrimSpace(item.Feedback), item.Link, fix.Title, fix.Standing)
		}
		if e.Trouble != nil {
			row("", "", "", "", e.Trouble.Error())
		} else if len(e.Items) == 0 {
			row()
		}
	}
	if _, err := io.WriteString(w, analysis.ByteOrderMark); err != nil { // without which Excel garbles accents
		return err
	}
	return csv.NewWriter(w).WriteAll(rows)
}
