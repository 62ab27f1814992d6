package class

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"darn/cmd/darn/internal/output"
	"darn/engines"
	"darn/engines/settings"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

var kindStatuses = map[engines.Kind]Status{
	engines.Compile:    Broken,
	engines.Suspicious: Suspicious,
	engines.Risk:       Unsafe,
}

// WriteHTML writes one page that needs no other file. The template escapes what students wrote, and the page's
// policy lets only its own script run, and nothing be fetched.
func (r *Report) WriteHTML(w io.Writer) error {
	// A browser takes the script's digest without carriage returns, which a checkout may have added.
	script := strings.ReplaceAll(pageJS, "\r", "")
	digest := sha256.Sum256([]byte(script))
	page, err := template.New("page").Funcs(template.FuncMap{
		"style":    func() template.CSS { return template.CSS(pageCSS) },
		"script":   func() template.JS { return template.JS(script) },
		"digest":   func() string { return base64.StdEncoding.EncodeToString(digest[:]) },
		"text":     output.Printable,
		"counted":  counted,
		"percent":  func(part, whole int) int { return (200*part + whole) / (2 * whole) },
		"slug":     func(s Status) string { return strings.ReplaceAll(string(s), " ", "-") },
		"statusOf": func(k engines.Kind) Status { return kindStatuses[k] },
		"limited":  func() bool { return min(r.Reveal.Compile, r.Reveal.Logic) < settings.Fix },
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}
