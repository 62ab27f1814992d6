package gist_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/languages"
	"darn/engines/internal/patching/gist"
	"darn/engines/internal/patching/mutation"
)

var (
	change = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)
	// Each frame has one line before the case.
	frames = map[*syntax.Language]string{
		syntax.C:            "int f(int n, int m, int *a) { int i, t;\n@\n}\n",
		syntax.Java:         "class A { int f(int n, int m, int[] a) { int t;\n@\n} }\n",
		syntax.Named("cpp"): "int f(int n, int m) { int t;\n@\n}\n",
		syntax.Python:       "n, m, a = 1, 2, []\n@\n",
	}
)

func placesOf(t *testing.T, language *syntax.Language, before, after string) []gist.Place {
	t.Helper()
	file, err := language.Parse(before)
	if err != nil {
		t.Fatal(err)
	}
	places, err := gist.Of(file, analysis.Between(before, after), languages.Of(language).Gists)
	if err != nil {
		t.Fatal(err)
	}
	return places
}

// Each case has «old→new» changes, and then each place: its line, "^" for above it or "v" for below, and its words.
var cases = map[*syntax.Language][][2]string{
	syntax.Named("cpp"): {
		{`std::cout << "«Sum→Total» " << t << std::endl;`, "1 The printed text differs from what is expected."},
		{`cout << n << "«→ »" << m;`, "1 The spaces or line ends in the printed text differ from what is expected."},
	},
	syntax.C: {
		{"for (i = 1; i «<→<=» n; i++) t *= i;", "1 The loop stops one step early."},
		{"for (i = 0; i < «n→n - 1»; i = i + 1) t++;", "1 The loop goes one step too far."},
		{"for (i = n; i «>→>=» 0; i--) t++;", "1 The loop stops one step early."},
		{"for (i = 0; i < «n→n + 1»; i += 2) t++;", "1 The loop stops too early."},
		{"for (i = 0; i * i «<→<=» n; i++) t++;", "1 The loop stops too early."},
		{"for (i = 0; i < «n→m»; i++) t++;", "1 The loop does not stop when it should."},
		{"for (i = «1→0»; i < n; i++) t++;", "1 The loop starts one step too late."},
		{"for (int j = «n→n - 1»; j >= 0; j--) t++;", "1 The loop starts one step too early."},
		{"for (i = «0→2»; i < n; i++) t++;", "1 The loop starts from the wrong value."},
		{"for (i = n; i > 0; i«++→--») t++;", "1 The loop takes the wrong step from one round to the next."},
		{"for (i = «0; i <→1; i <=» n; i++) t++;", "1 The loop does not repeat as it should."},
		{"while (n «<→<=» m) {\nn++;\nm--;\n}", "1 The loop stops too early."},
		{"while (n «<→<=» m) {\nif (t) n++;\n}", "1 The loop stops too early."},
		{"while (a[n]«→ && n < m») n++;", "1 The loop goes on for too long."},
		{"do {\nn++;\n} while (n «<→<=» m);", "3 The loop stops one step early."},
		{"«if→while» (n > 9) n /= 10;", "1 This runs at most once, but may need repeating."},
		{"if (n «>→>=» m) t++;", "1 A comparison gives the wrong answer when its two sides are the same."},
		{"if (n «>→<» m) t++;", "1 The condition is the wrong way round."},
		{"if (t && n «>→<» m) t++;", "1 The condition does not test the right thing."},
		{"if (n «||→&&» m) t++;", "1 The condition holds in too many cases."},
		{"if (!(n «||→&&» m)) t++;", "1 The condition does not test the right thing."},
		{"if (n«→ || m») t++;", "1 The condition misses a case."},
		{"if (n «=→==» 0) t++;", "1 The condition changes a variable, where it should only look at it."},
		{"if (n &&\nm > «t→i») t++;", "2 This line uses the wrong variable."},
		{`printf("«Sum→Total» %d", t);`, "1 The printed text differs from what is expected."},
		{`printf("%d«→\n»", t);`, "1 The spaces or line ends in the printed text differ from what is expected."},
		{`puts("«y→Y»es");`, "1 The capital and small letters in the printed text differ from what is expected."},
		{`printf("%«f→.2f»", 1.0);`, "1 A value is printed in the wrong format."},
		{`printf("%d", t«→ + 1»);`, "1 This line prints the wrong thing."},
		{`printf("%d", strlen("«a→b»"));`, "1 This line prints the wrong thing."},
		{`scanf("%d", «→&»t);`, "1 The input is read in the wrong way."},
		{"t = «0→1»;\nwhile (n) t *= n--;", "1 The variable starts from the wrong value."},
		{"t = 5;\nt = «0→1»;\nwhile (n) t *= n--;", "2 A number on this line is wrong."},
		{"int s«→ = 0», u;", "1 A variable has no starting value."},
		{"«int→double» s = 0;", "1 The type cannot hold a fraction."},
		{"«int→long» s = 0;", "1 The wrong type is declared here."},
		{"char s[«9→99»];", "1 An array has the wrong size."},
		{"float s = «→(float) »n / m;", "1 The division drops the fraction."},
		{"float s = (n + m) / «2→2.0»;", "1 The division drops the fraction."},
		{`printf("%f", (float) «(n / m)→n / m»);`, "1 The division drops the fraction."},
		{"float s = «→1.0 * »n / m;", "1 The division drops the fraction."},
		{"float s = «→(float) »n + m / 2;", "1 The wrong value is stored here."},
		{"float s = n / «2→3.0»;", "1 A number on this line is wrong."},
		{"t = a[n«→ - 1»];", "1 An index is off by one."},
		{"t = a[«n→m»];", "1 This line picks the wrong element."},
		{"t = «n + m→(n + m)» * 2;", "1 The parts of the calculation are done in the wrong order."},
		{"t = n «+→*» m;", "1 The calculation uses the wrong operation."},
		{"f(«n, m→m, n», a);", "1 Two values are in each other's places."},
		{"t = f(n, m, «a[n]→a»);", "1 A function is given the wrong values to work with."},
		{"«→return »f(n - 1, m, a);", "1 The value that is worked out here is thrown away."},
		{"return n«→ * 2»;", "1 The function gives back the wrong value."},
		{"while (n) {\nt++;\n«→n--;\n»}", "3^ A statement is missing here."},
		{"while (n) {\nn--;\n}\n«→puts(\"\");\n»return 0;", "4^ Some output is missing here."},
		{"while (n)\n{\n«→t = 0;\n»n--;\n}", "3^ A statement is missing here."},
		{"«→if (n == 0) {\nreturn 0;\n}\n»t = m / n;", "1^ There is a case that is not dealt with here."},
		{"t = 0;\n«→if (n) {\n»t = m / n;\nt++;«→\n}»", "2 This should run only in some cases."},
		{"t++;\n«puts(\"here\");\n→»n++;", "2 This line prints something that is not expected."},
		{"while (n--) {\nt++;\n«m = t;\n}→}\nm = t;»", "3 This belongs outside the loop."},
		{"«while (n--) {\nt = 0;→t = 0;\nwhile (n--) {»\nt++;\n}", "2 This belongs outside the loop."},
		{"«t = 0;\nwhile (n--) {→while (n--) {\nt = 0;»\nt++;\n}", "1 This belongs inside a loop."},
		{"if (n)«→ {»\nt++;\nm++;«→\n}»", "3 This belongs in a branch that runs only in some cases."},
		{"«n++;\n→»t = a[n];\nm = t;«→\nn++;»", "1 This comes too early."},
		{"while (n--)«;→»\nt++;", "1 "},
		{"t = n «+→-» 1;\nm++;\nreturn «n→t»;",
			"1 The calculation uses the wrong operation. 3 This line uses the wrong variable."},
	},
	syntax.Java: {
		{"for (int i = 0; i «<=→<» a.length; i++) t++;", "1 The loop goes one step too far."},
		{`System.out.println("«Sum→Total»: " + t);`, "1 The printed text differs from what is expected."},
		{"double s = «→(double) »n / m;", "1 The division drops the fraction."},
		{"t = Math.«min→max»(n, m);", "1 This line calls the wrong function."},
		{"int s«→ = 0»;", "1 A variable has no starting value."},
		{"int s = «0→1»;\nfor (int x : a) s *= x;", "1 The variable starts from the wrong value."},
		{"«int→double» s = 0;", "1 The type cannot hold a fraction."},
		{"if (n > 0) {\nt++;\n} else {\n«→m++;\n»t--;\n}", "4^ A statement is missing here."},
	},
	syntax.Python: {
		{"for i in range(1, n«→ + 1»):\n  m *= i", "1 The loop stops one step early."},
		{"for i in range(n, «0→-1», -1):\n  m *= i", "1 The loop stops one step early."},
		{"for i in range(«1, →»n):\n  m *= i", "1 The loop starts one step too late."},
		{"for i in range(«n→1, n + 1»):\n  m *= i", "1 The loop goes over the wrong values."},
		{"while n «<→<=» m:\n  n += 1", "1 The loop stops one step early."},
		{"«→a = »sorted(a)", "1 The value that is worked out here is thrown away."},
		{"if «→not »a:\n  n = 0", "1 The condition is the wrong way round."},
		{"t = «0→1»\nfor x in a:\n  t *= x", "1 The variable starts from the wrong value."},
		{"t = n «//→/» m", "1 The division drops the fraction."},
		{"t = n «/→//» m", "1 The division keeps a fraction where a whole number is needed."},
		{"t = n / «2→2.0»", "1 A number on this line is wrong."},
		{`print(f"{«n→m»} left")`, "1 This line prints the wrong thing."},
		{`print(f"{n«→:.2f»} left")`, "1 A value is printed in the wrong format."},
		{"def g(x):\n  «print(x)→return x»", "2 The value is shown on the screen, but the caller never gets it."},
		{"def g():\n  for x in a:\n    m = x\n  «  →»return m", "4 This belongs outside the loop."},
		{"for x in a:\n  m = x\n«  →»print(m)\n«  →»print(x)", "3 This belongs outside the loop."},
		{"if n:\n  m = 0\n«  →»print(m)", "3 This should not depend on the condition above it."},
		{"«print(m / n)→if n:\n  print(m / n)»", "1 This should run only in some cases."},
		{"while n:\n  print(n)«→\n  n -= 1»", "2v A statement is missing here."},
	},
}

func TestEachChangeGetsTrueWords(t *testing.T) {
	plain := func(text string) string { return text }
	saved := func(text string) string {
		return analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
	}
	for language, all := range cases {
		for _, c := range all {
			text := strings.Replace(frames[language], "@", c[0], 1)
			for _, form := range []func(string) string{plain, saved} {
				before, after := form(change.ReplaceAllString(text, "$1")), form(change.ReplaceAllString(text, "$2"))
				var got []string
				for _, p := range placesOf(t, language, before, after) {
					got = append(got, fmt.Sprintf("%d%s %s", p.Line, []string{"", "^", "v"}[p.Side], p.Fault))
				}
				if strings.Join(got, " ") != c[1] {
					t.Errorf("%q gives %q, not %q", c[0], got, c[1])
					break
				}
			}
		}
	}
}

// Every small edit of three programs is placed at its line, in words that hold none of the code that it writes.
func TestNoPatchShowsThrough(t *testing.T) {
	programs := map[*syntax.Language]string{
		syntax.C: "int zork(int quux, int *blat) {\nint frob = 17;\nfor (int wib = 1; wib < quux; wib++) {\n" +
			"if (blat[wib] > frob)\nfrob += blat[wib] / 23;\n}\nprintf(\"plugh %d\", frob);\nreturn frob;\n}\n",
		syntax.Java: "class A { double zork(int quux, int[] blat) {\nint frob = 17;\nwhile (quux > 0) {\n" +
			"frob += Math.abs(blat[--quux]);\n}\nreturn frob / 23;\n} }\n",
		syntax.Python: "def zork(quux, blat):\n  frob = 17\n  for wib in range(1, quux):\n    if wib in blat:\n" +
			"      frob += wib // 23\n  print('plugh', frob)\n",
	}
	weights, err := mutation.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	prose := regexp.MustCompile(`^([A-Z][a-z ,']+\.)?$`)
	word := regexp.MustCompile(`\w+`)
	// These are code in some language, and in a sentence only English.
	english := strings.Fields("a and for in is not or index values")
	count, said := 0, map[gist.Fault]bool{}
	for language, text := range programs {
		file, err := language.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		mutator, err := mutation.Study(file, languages.Of(language).Mutations, weights)
		if err != nil {
			t.Fatal(err)
		}
		for line := range file.Code {
			site := mutator.Site(line)
			patches := site.Patches(site.Mutations())
			for i, edits := range mutator.Lines.EditsOf(patches) {
				if i%3 != 0 {
					continue
				}
				count++
				written := syntax.Texts(patches[i].Line.Tokens)
				isCode := func(w string) bool {
					return slices.Contains(written, w) && !slices.Contains(english, w)
				}
				for _, p := range placesOf(t, language, text, edits.Apply(text)) {
					said[p.Fault] = true
					for _, sentence := range []string{p.Fault.String(), p.Broadly.String()} {
						words := word.FindAllString(sentence, -1)
						if !prose.MatchString(sentence) || slices.ContainsFunc(words, isCode) {
							t.Errorf("%q gives away %q", sentence, written)
						}
					}
					if p.Line < line-1 || p.Line > line+2 { // a copy of the next line is placed after that
						t.Errorf("%q at line %d is placed on line %d", written, line, p.Line)
					}
				}
			}
		}
	}
	t.Logf("%d patches had %d kinds of fault", count, len(said))
	if count < 1000 || len(said) < 25 {
		t.Errorf("only %d patches, with %d kinds of fault, were tried", count, len(said))
	}
}
