package main

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestTheReportInABrowser(t *testing.T) {
	const markup = `</code></script><img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	cmd := inFolder(t, map[string]string{
		"darn.toml": "[feedback.missing-semicolon]\ntext = '<i>Lecture</i> 2'\n" +
			"link = 'https://example.edu/2'",
		"<img src=x onerror=ran=1>/<b>a.c": "int main(void) { /* " + markup + " */ return 0 }\n",
		"second/a.c":                       "int main(void) {\n  int n = 1\n  return n;\n}\n",
		"third/a.py":                       "def f(n):\n    if n == 1 or 2:\n        return n\n",
		"fourth/a.c":                       "int main(void) { return 0; }\n",
	}, "report", ".")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.NoSandbox, chromedp.WindowSize(1100, 900),
		chromedp.WSURLReadTimeout(5*time.Minute))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	is := func(expression, want string) {
		t.Helper()
		const helpers = `var all = s => [...document.querySelectorAll(s)],
			seen = s => all(s).filter(e => e.checkVisibility()).map(e => e.textContent);`
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string](helpers+"String("+expression+")"))
		if err != nil || got != want {
			t.Errorf("%s is %q (%v), and not %q", expression, got, err, want)
		}
	}
	do(chromedp.Navigate("file://" + filepath.Join(cmd.Dir, "darn-report.html")))
	is(`seen("#mistakes .name")`, "missing-semicolon,constant-alternative")
	is(`Math.round(all(".bar").map(bar => bar.offsetWidth).reduce((first, second) => 10 * first / second))`, "20")
	is(`seen("#mistakes .row").length`, "0")

	// An example leads to its file, and what the student and the instructor wrote is only text.
	do(chromedp.Click(chromedp.CSS("#mistakes summary")), chromedp.Click(chromedp.CSS(`a[href="#file-1"]`)))
	is(`seen("#file-1 .path")`, "<img src=x onerror=ran=1>/<b>a.c")
	is(`seen("#file-1 .added code")`, "int main(void) { /* "+markup+" */ return 0; }")
	is(`seen("#file-1 .feedback")`, "<i>Lecture</i> 2 https://example.edu/2")
	is(`[window.ran, all("img, i").length, all("script").length]`, ",0,1")
	is(`performance.getEntriesByType("resource").length`, "0")

	do(chromedp.SendKeys(chromedp.CSS("#search"), "constant"), chromedp.Click(chromedp.CSS("#expand")))
	is(`[seen(".path"), seen("#shown"), seen("#files .added code")]`, "third/a.py,1 of 4,    if n == 1 or n == 2:")
	do(chromedp.Reload(), chromedp.SendKeys(chromedp.CSS("#status"), "nothing"))
	is(`seen(".path")`, "fourth/a.c")
	is(`document.documentElement.scrollWidth <= innerWidth`, "true")
}
