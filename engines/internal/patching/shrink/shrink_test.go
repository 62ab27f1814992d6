package shrink

import (
	"context"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

var cases = []struct {
	name          string
	language      *syntax.Language
	before, after string
	needs         []string // a candidate passes if it holds all of these
	refuses       []string // and none of these
	want          string
	size          int
}{
	{
		name:     "tokens in a line",
		language: syntax.C,
		before:   "int f(int n) {\n\tint s; // the sum é\n\tfor (int i = 1; i < n; i++)\n\t\ts += i;\n\treturn s;\n}",
		after: "int f(int n) {\n\tint s = 0; // the sum é\n\tn++;\n\tn--;\n\tfor (int i = 0; i <= n && n > 0; i++)\n" +
			"\t\ts += abs(i);\n\treturn s;\n}",
		needs: []string{"s = 0", "i <= n"},
		want: "int f(int n) {\n\tint s = 0; // the sum é\n\tfor (int i = 1; i <= n; i++)\n" +
			"\t\ts += i;\n\treturn s;\n}",
		size: 3,
	},
	{
		name:     "a guard and its braces",
		language: syntax.Java,
		before:   "class A {\n  void f(int n) {\n    g(n);\n    h(n);\n    k(1);\n  }\n}\n",
		after: "class A {\n  void f(int n) {\n    if (n > 0) {\n      g(n);\n      h(n);\n    }\n" +
			"    k(2);\n  }\n}\n",
		needs: []string{"k(2)"},
		want:  "class A {\n  void f(int n) {\n    g(n);\n    h(n);\n    k(2);\n  }\n}\n",
		size:  1,
	},
	{
		name:     "a guard and its indentation",
		language: syntax.Python,
		before:   "for x in xs:\n    a(x)\n    b(x)\n    print(t)\n",
		after:    "for x in xs:\n    if x:\n        a(x)\n        b(x)\nprint(t)\n",
		needs:    []string{"\nprint(t)", "    a(x)", "    b(x)"},
		want:     "for x in xs:\n    a(x)\n    b(x)\nprint(t)\n",
		size:     1,
	},
	{
		name:     "no line is spliced into another, and a new line stays whole",
		language: syntax.Python,
		before:   "marks = []\nfor i in range(1, n):\n    marks.append(i)\n",
		after:    "total = f(0, 1)\nfor m in range(n):\n    marks.append(m)\n",
		needs:    []string{"total = f(", "range(n)"},
		want:     "marks = []\ntotal = f(0, 1)\nfor i in range(n):\n    marks.append(i)\n",
		size:     10,
	},
	{
		name:     "one of several new lines, and a removed one restored",
		language: syntax.Python,
		before:   "a = 1  # first\nb = 2\nc = 3\n",
		after:    "a = 1  # first\nf(a)\ng(a)\nh(a)\nb = 2\n",
		needs:    []string{"g(a)"},
		want:     "a = 1  # first\ng(a)\nb = 2\nc = 3\n",
		size:     4,
	},
	{
		name:     "a call goes with its brackets",
		language: syntax.Python,
		before:   "for i in range(len(items)):\n    show(i)\n",
		after:    "for i in items:\n    show(i)\n",
		needs:    []string{"items"},
		refuses:  []string{"range", "len"},
		want:     "for i in items:\n    show(i)\n",
		size:     6,
	},
	{
		name:     "a line's old first word is not left on a line of its own",
		language: syntax.Python,
		before:   "while items:\n    i.remove(low)\n",
		after:    "while items:\n    items.remove(low)\n",
		needs:    []string{"items.remove"},
		want:     "while items:\n    items.remove(low)\n",
		size:     1,
	},
}

func TestLeast(t *testing.T) {
	for _, c := range cases {
		for _, ending := range []string{"\n", "\r\n"} {
			dress := func(text string) string { return strings.ReplaceAll(text, "\n", ending) }
			file, err := c.language.Parse(dress(c.before))
			if err != nil {
				t.Fatal(err)
			}
			rounds := 0
			test := func(_ context.Context, candidates []analysis.Edits) (passes []bool, _ error) {
				rounds++
				for _, edits := range candidates {
					passed := true
					for _, needed := range c.needs {
						passed = passed && strings.Contains(edits.Apply(file.Text), needed)
					}
					for _, refused := range c.refuses {
						passed = passed && !strings.Contains(edits.Apply(file.Text), refused)
					}
					passes = append(passes, passed)
				}
				return passes, nil
			}
			whole := analysis.Between(file.Text, dress(c.after))
			least, err := Least(t.Context(), file, whole, test, time.Now().Add(time.Hour))
			if got := least.Apply(file.Text); err != nil || got != dress(c.want) {
				t.Errorf("%s: got %q, %v", c.name, got, err)
			}
			if size := Size(file, least); size != c.size || rounds > 5 {
				t.Errorf("%s: size %d after %d rounds, want %d after at most 5", c.name, size, rounds, c.size)
			}
		}
	}
}

func TestDeadlineKeepsThePatch(t *testing.T) {
	c := cases[0]
	file, _ := c.language.Parse(c.before)
	least, err := Least(t.Context(), file, analysis.Between(c.before, c.after), nil, time.Now())
	if err != nil || least.Apply(c.before) != c.after {
		t.Errorf("got %v, %v", least, err)
	}
}
