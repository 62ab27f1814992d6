package output

import (
	"cmp"
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines"
)

type object = map[string]any

var (
	sarifLevels = map[engines.Kind]string{
		engines.Compile:    "error",
		engines.Runtime:    "error",
		engines.Suspicious: "warning",
		engines.Risk:       "note",
		engines.Hint:       "note",
	}
	// In a SARIF message, square brackets make a link and braces a placeholder.
	sarifText = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
)

// WriteSARIF writes one SARIF 2.1.0 log, with a result for each finding and failing test. A file that darn could not
// do, or could not check in full, is a notification.
func WriteSARIF(w io.Writer, version string, reports []*Report) error {
	rules, results, notifications := []object{}, []object{}, []object{}
	notify := func(level, path string, parts ...string) {
		notifications = append(notifications, object{
			"level": level, "message": message(parts...), "locations": locationsOf(path, nil),
		})
	}
	add := func(r *Report, f engines.Finding, level string, locations []object) {
		i := slices.IndexFunc(rules, func(rule object) bool { return rule["id"] == f.Code })
		if i < 0 {
			i = len(rules)
			rules = append(rules, ruleOf(f, level, r.Withholds))
		}
		results = append(results, object{
			"ruleId":    f.Code,
			"ruleIndex": i,
			"level":     level,
			"message":   message(f.Message, valuesOf(f), f.Explanation, f.Feedback),
			"locations": locations,
		})
	}
	for _, r := range reports {
		if r.Error != nil {
			notify("error", r.Path, r.Error.Error())
		}
		if r.Unchecked.What != "" {
			notify("warning", r.Path, "This file was not checked in full: "+r.Unchecked.What+".", r.Unchecked.Remedy)
		}
		if r.Trial != nil {
			for _, test := range r.Trial.Failures() {
				failing := engines.Finding{Code: "failing-test", Message: test.String()}
				start := object{"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}
				add(r, failing, "error", locationsOf(r.Path, start))
			}
		}
		lines := analysis.NewLines(r.Text)
		for _, f := range r.Findings {
			start, end := r.Locate(lines, f.Span.Start), r.Locate(lines, f.Span.End)
			add(r, f, sarifLevels[f.Kind], locationsOf(r.Path, object{
				"startLine": start.Line, "startColumn": start.Column,
				"endLine": end.Line, "endColumn": end.Column,
			}))
		}
	}
	failed := slices.ContainsFunc(reports, func(r *Report) bool { return r.Error != nil })
	invocation := object{"executionSuccessful": !failed, "toolExecutionNotifications": notifications}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "darn", "version": version, "rules": rules}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{invocation},
			"results":     results,
		}},
	})
}

// ruleOf describes a finding's code, with all that GitHub's code scanning requires. A course's own words are its help.
func ruleOf(f engines.Finding, level string, withholds bool) object {
	d, ok := engines.Describe(f.Code)
	if !ok || withholds {
		d = engines.Description{Title: cmp.Or(d.Title, f.Code), Advice: "See the finding's message."}
	}
	rule := object{
		"id":                   f.Code,
		"name":                 f.Code,
		"shortDescription":     object{"text": d.Title},
		"fullDescription":      object{"text": d.Title + ". " + d.Advice},
		"help":                 object{"text": cmp.Or(f.Feedback, d.Advice)},
		"defaultConfiguration": object{"level": level},
	}
	if link, err := url.Parse(f.Link); err == nil && f.Link != "" {
		rule["helpUri"] = link.String()
	}
	return rule
}

// locationsOf points at a region of a file, or at the whole file if the region is nil.
func locationsOf(path string, region object) []object {
	location := object{"artifactLocation": object{"uri": uriOf(path)}}
	if region != nil {
		location["region"] = region
	}
	return []object{{"physicalLocation": location}}
}

// valuesOf lists what a run showed at a finding.
func valuesOf(f engines.Finding) string {
	if f.Trace == nil {
		return ""
	}
	var values []string
	for _, v := range f.Trace.Values {
		values = append(values, v.Name+" is "+v.Text)
	}
	return strings.Join(values, "; ")
}

// message joins the parts that are not empty, a line for each.
func message(parts ...string) object {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return object{"text": sarifText.Replace(strings.Join(parts, "\n"))}
}

// uriOf keeps a relative path relative, which is what a code host matches with its own files.
func uriOf(path string) string {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		address.Scheme = "file"
		address.Path = "/" + strings.TrimPrefix(address.Path, "/")
	}
	return address.String()
}
