package output

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"darn/analysis"
	"darn/engines"
)

// jsonVersion rises only if a field is changed or removed.
const jsonVersion = 1

// These shapes are a promise to other programs. Fields may be added, and none changed.
type (
	jsonReport struct {
		Version    int                    `json:"version"`
		Path       string                 `json:"path"`
		Language   string                 `json:"language"`
		Findings   []engines.FindingEntry `json:"findings,omitzero"`
		Lines      []jsonLine             `json:"lines,omitzero"`
		Candidates []jsonCandidate        `json:"candidates,omitzero"`
		Tests      []jsonTest             `json:"tests,omitzero"`
		Unchecked  jsonGap                `json:"unchecked,omitzero"`
		Error      string                 `json:"error,omitzero"`
	}
	jsonGap struct {
		What   string `json:"what"`
		Remedy string `json:"remedy"`
	}
	jsonLine struct {
		Line  int     `json:"line"`
		Score float64 `json:"score"`
	}
	jsonTest struct {
		Name    string `json:"name"`
		Passed  bool   `json:"passed"`
		Failure string `json:"failure,omitzero"`
		Flaky   bool   `json:"flaky,omitzero"`
		Made    bool   `json:"made,omitzero"`
		// Failed holds those of a command's tests that its runner says have failed.
		Failed []jsonFailed `json:"failed,omitzero"`
		// These are left out for a test command, and Expected also if no output was compared.
		Args     string  `json:"args,omitzero"`
		Input    *string `json:"input,omitzero"`
		Expected *string `json:"expected,omitzero"`
		Got      *string `json:"got,omitzero"`
	}
	jsonFailed struct {
		Name    string `json:"name"`
		Message string `json:"message,omitzero"`
		Path    string `json:"path,omitzero"`
		Line    int    `json:"line,omitzero"`
	}
	jsonCandidate struct {
		Title      string  `json:"title"`
		Engine     string  `json:"engine"`
		Source     string  `json:"source"`
		Score      float64 `json:"score"`
		Confidence string  `json:"confidence,omitzero"`
		Guess      bool    `json:"guess,omitzero"`
		Checked    string  `json:"checked"`
		Passes     string  `json:"passes,omitzero"`
		Errors     int     `json:"errors"`
		MoreErrors bool    `json:"more_errors,omitzero"`
		Text       string  `json:"text"`
	}
)

// WriteJSON writes one line.
func (r *Report) WriteJSON(w io.Writer) error {
	out := jsonReport{Version: jsonVersion, Path: r.Path, Language: r.Language}
	out.Unchecked = jsonGap{r.Unchecked.What, r.Unchecked.Remedy}
	if r.Command == Check {
		out.Findings, out.Lines = []engines.FindingEntry{}, []jsonLine{}
	} else {
		out.Candidates = []jsonCandidate{}
	}
	if r.Error != nil {
		out.Error = r.Error.Error()
	}
	lines := analysis.NewLines(r.Text)
	for _, f := range r.Findings {
		out.Findings = append(out.Findings, f.Entry(r.Text, lines))
	}
	for _, l := range r.Lines {
		out.Lines = append(out.Lines, jsonLine{l.Number + 1, rounded(l.Score)})
	}
	for _, c := range r.Candidates {
		out.Candidates = append(out.Candidates, jsonCandidate{
			Title:      c.Title,
			Engine:     c.Engine,
			Source:     c.Source,
			Score:      rounded(c.Score),
			Confidence: c.Confidence,
			Guess:      c.Confidence == engines.Guess,
			Checked:    c.Checked,
			Passes:     c.Passes,
			Errors:     c.Errors,
			MoreErrors: c.MoreErrors,
			Text:       c.Edits.Apply(r.Text),
		})
	}
	if r.Trial != nil {
		for _, o := range r.Trial.Outcomes {
			out.Tests = append(out.Tests, testEntry(o, r.Trial.Examples > 0))
		}
		for _, failed := range r.Trial.Failed {
			out.Tests[0].Failed = append(out.Tests[0].Failed, jsonFailed(failed))
		}
	}
	if r.Unbuilt {
		out.Tests = []jsonTest{{Name: "build", Failure: "it does not build, so no test was run"}}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

func testEntry(o engines.TestResult, isExample bool) jsonTest {
	const longest = 1 << 16 // characters
	cut := func(text string) *string { return new(fmt.Sprintf("%.*s", longest, text)) }
	entry := jsonTest{Name: o.Name, Passed: o.Failure == "", Failure: o.Failure, Flaky: o.Flaky, Args: o.Args}
	entry.Made = o.Made
	if isExample {
		entry.Input, entry.Got = cut(o.Input), cut(o.Got)
	}
	if o.Compared {
		entry.Expected = cut(o.Want)
	}
	return entry
}

func rounded(score float64) float64 { return math.Round(score*1e6) / 1e6 }
