package compiler

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

// with returns some files and more, which are given as names and texts in turn.
func with(files map[string]string, more ...string) map[string]string {
	all := maps.Clone(files)
	for i := 0; i < len(more); i += 2 {
		all[more[i]] = more[i+1]
	}
	return all
}

func TestCInABuildThatIsNotKnown(t *testing.T) {
	made := map[string]string{"Makefile": "CFLAGS = -DFOO\r\nifdef WIDE\r\nCFLAGS += -DWIDE=2\r\nendif\r\n"}
	const point = "struct p { int count; };\n"
	cases := []buildCase{
		{name: "member", text: point + "int f(struct p *a) { return a->cuont; }", at: "->|cuont", says: "'cuont'"},
		{name: "name like no other", text: "int f(void) { return size; }", at: "size", says: "'size'"},
		{name: "arguments", text: "int g(int n);\nint f(void) { return g(); }", at: "g()|); }", says: "too few"},
		{
			name: "call",
			text: "int is_array(int n);\nint f(void) { return is_aray(1); }",
			at:   "is_aray", says: "'is_aray'",
		},
		{
			name: "under the build's macro",
			text: point + "#ifdef FOO\nint f(struct p *a) { return a->cuont; }\n#endif",
			at:   "->|cuont", says: "'cuont'",
		},
		{
			name:   "header in another folder",
			text:   "#include \"p.h\"\nint f(struct p *a) { return a.count; }",
			beside: with(made, "lib/deep/p.h", "#ifndef P\n#define P\n"+point+"#endif\n"),
			at:     ".count", says: "pointer",
		},
		{
			name: "past a generated header",
			text: "#include \"config.h\"\n" + point + "int f(struct p *a) {\n return LIMIT +\n a->cuont;\n}",
			at:   "->|cuont", says: "'cuont'",
		},
		{
			name: "arguments, with a generated header",
			text: "#include \"config.h\"\nint g(int n);\nint f(void) { return g(); }",
			at:   "g()|); }", says: "too few",
		},
		{name: "misspelt header", text: "#include <stdoi.h>\n", at: "<stdoi", says: "stdoi.h"},

		{name: "macro that is only sometimes given", text: "int f(void) { return WIDE; }"},
		{name: "variable named after a library's type", text: "#include <absent.h>\nvoid f(void) { CURL *curl; }"},
		{name: "branch that the build skips", text: "#ifndef WIDE\n#error narrow\nint n = wide;\n#endif"},
		{
			name:   "member that a macro adds",
			text:   "#include \"p.h\"\nint f(struct p *a) { return a->counts; }",
			beside: with(made, "p.h", "struct p {\nint count;\n#if WIDE\nint counts;\n#endif\n};\n"),
		},
		{
			name:   "part of another source",
			text:   "int f(void) { return shared; }",
			beside: with(made, "all.c", "static int shared;\n#include \"a.c\"\n"),
		},
		{
			name:   "forced header",
			text:   "int f(void) { return shared; }",
			beside: map[string]string{"Makefile": "CFLAGS = -include all.h"},
		},
	}
	for i := range cases {
		if cases[i].beside == nil {
			cases[i].beside = made
		}
	}
	for _, name := range []string{"gcc", "clang-19"} {
		c := find(t, syntax.C, Options{Command: []string{name}})
		t.Run(name, func(t *testing.T) { checkAll(t, c, "a.c", cases) })
	}
}

func TestACallWithNoDeclarationInAKnownBuild(t *testing.T) {
	listed := map[string]string{"compile_flags.txt": ""}
	flags := []string{"-Wno-error=implicit-function-declaration"}
	c := find(t, syntax.C, Options{Command: []string{"gcc"}, Flags: flags, Complete: true})
	checkAll(t, c, "a.c", []buildCase{
		{name: "nowhere", text: "int f(void) { return is_aray(1); }", beside: listed, at: "is_aray", says: "undefined"},
		{name: "in the library", text: "int f(void) { return getpid(); }", beside: listed},
		{name: "in the project", text: "int f(void) { return g(); }", beside: with(listed, "lib/g.c", "int g() {}")},
	})
}

func TestCPPInABuildThatIsNotKnown(t *testing.T) {
	cmake := map[string]string{"CMakeLists.txt": "project(a)\nadd_definitions(-DFOO)"}
	checkAll(t, find(t, cpp, Options{}), "a.cpp", []buildCase{
		{
			name: "method", beside: cmake,
			text: "struct Dog { void bark(); };\nvoid f(Dog d) { d.speak(); }",
			at:   "speak", says: "'speak'",
		},
		{
			name:   "later standard",
			text:   "template <class T> concept Any = true;\nvoid f(Any auto a) {}",
			beside: map[string]string{"meson.build": "project('a', default_options: ['cpp_std=c++20'])"},
		},
	})
}

func TestWhatIsNotCheckedIsSaid(t *testing.T) {
	made := folderOf(t, map[string]string{"Makefile": "ifdef LOUD\nCFLAGS = -DLOUD\nendif"})
	c, python := find(t, syntax.C, Options{}), find(t, syntax.Python, Options{})
	for _, want := range []struct {
		Compiler
		text, what string
	}{
		{c, "int n;", ""},
		{c, "#include \"config.h\"\n", "'config.h' was not found"},
		{c, "#ifdef LOUD\nint n = oops;\n#endif", "may define LOUD"},
		{c, "int n = LOUD;", "line 1: "},
		{python, "from turtle import *\nprint(1)", ""},
		{python, "from turtle import *\nforward(1)", "'forward' on line 2"},
	} {
		report, err := Verdict(t.Context(), want.Compiler, filepath.Join(made, "a.c"), want.text)
		gap := report.Gap
		isSaid := strings.Contains(gap.What, want.what) && (gap.Remedy == "") == (want.what == "")
		if err != nil || len(report.Errors) > 0 || !isSaid {
			t.Errorf("%q gives %+v, %v", want.text, report, err)
		}
	}
}

func TestPythonInAProject(t *testing.T) {
	project := map[string]string{
		"pyproject.toml":        "",
		"src/tools/__init__.py": "from .recipes import *\nfrom . import sums\n",
		"src/tools/recipes.py":  "\uFEFFdef take(n):\r\n\tinner = n\r\n",
		"src/tools/sums.py":     "try:\n  total = 0\nexcept OSError:\n  pass\n",
		"src/tools/sums.pyi":    "class Sum: ...\n",
		"src/tools/json.py":     "",
		"src/tools/lazy.py":     "def __getattr__(name): pass\n",
		"src/tools/start.py":    "from . import sums\nsums.limit = 3\n",
	}
	const inside = "src/tools/a.py"
	cases := []buildCase{
		{name: "attribute", text: "import tools as mi\nmi.tkae(1)", at: "tkae", says: "Did you mean 'take'?"},
		{name: "local", text: "from tools import recipes\nrecipes.inner", at: "inner", says: "no attribute"},
		{name: "submodule's", text: "import tools.sums\ntools.sums.totl", at: "totl", says: "'tools.sums'"},
		{name: "imported name", path: inside, text: "from .sums import totl", at: "totl|from", says: "ImportError"},
		{name: "module", path: inside, text: "from .recipe import take", at: "from", says: "Did you mean 'recipes'?"},
		{name: "past a star", text: "from tools import *\ntake(oops)", at: "oops", says: "'oops'"},
		{name: "annotation", text: "def f(n: Optional[int]): pass", at: "Optional", says: "'Optional'"},
		{name: "field", text: "class A:\n  n: Count = 0", at: "Count", says: "'Count'"},
		{
			name: "annotation that is never read",
			text: "from __future__ import annotations\ndef f() -> Optional[int]: pass",
			at:   "Optional", says: "'Optional'",
		},

		{name: "correct", text: "import tools\nfrom tools import sums, json\ntools.take(sums.total, tools.__file__)"},
		{name: "standard namesake", path: inside, text: "import json\njson.loads('1')"},
		{name: "dynamic", text: "from tools.lazy import anything"},
		{name: "set elsewhere", text: "from tools import sums\nsums.limit"},
		{name: "hidden", text: "import tools\ndef f(tools): return tools.size"},
		{name: "expected", text: "import tools\ntry: tools.gone\nexcept AttributeError: pass"},
		{name: "generated", path: inside, text: "from . import _version\nfrom ._version import number"},
		{name: "in a stub", text: "import typing\nif typing.TYPE_CHECKING:\n  from tools.sums import Sum"},
		{name: "probed", text: "try: shell\nexcept NameError: exit()\nshell()"},
		{name: "library", text: "import tool"},
	}
	for i := range cases {
		cases[i].beside = project
	}
	for _, command := range []string{"python3", os.Getenv("PYTHON38")} {
		checkAll(t, find(t, syntax.Python, Options{Command: []string{command}}), "tests/a.py", cases)
	}
}

func TestJavaWithoutItsLibraries(t *testing.T) {
	const home = "src/main/java/app/"
	project := map[string]string{
		"pom.xml":           "",
		home + "Sums.java":  "package app; class Sums { static int twice(int n) { return 2 * n; } }",
		home + "Bean.java":  "package app; import lombok.Data; @Data class Bean { final int size; }",
		home + "Child.java": "package app; class Child extends lib.Base {}",
	}
	const test = "package app; import static org.junit.Assert.*; import org.junit.Test;\nclass Main { @Test void f() { "
	cases := []buildCase{
		{name: "no import", text: "class Main { Object o = new HashMap<>(); }", at: "HashMap", says: "HashMap"},
		{name: "no import in a test", text: test + "assertNull(new HashMap<>()); } }", at: "HashMap", says: "HashMap"},
		{name: "own class", text: test + "Summs.twice(1); } }", at: "Summs", says: "Summs"},
		{name: "own method", text: test + "assertEquals(2, Sums.twise(1)); } }", at: ".twise", says: "twise"},
		{name: "variable", text: test + "int total = totl; } }", at: "totl", says: "totl"},
		{name: "type", text: test + "String s = Sums.twice(1); } }", at: "(1)", says: "incompatible"},

		{name: "correct test", text: test + "assertEquals(LIMIT, Sums.twice(1)); } }"},
		{name: "Lombok", text: test + "new Bean(1).getSize(); } }"},
		{name: "inherited", text: test + "Runnable r = new Child(); new Child().start(); } }"},
		{name: "heir", text: "package app; class Main extends Child { @Override void f() { g(n, new In()); } }"},
		{name: "lambda", text: test + "g(() -> 1); } void g(Test t) {} }"},
		{name: "encoding of the build", text: "class Main { /* caf\xe9 */ }"},
		{name: "whole package", text: "package app; import lib.*; class Main { List a; Widget w; }"},
	}
	for i := range cases {
		cases[i].beside = project
	}
	c := find(t, syntax.Java, Options{})
	checkAll(t, c, home+"Main.java", cases)
	folder := folderOf(t, project)
	report, err := Verdict(t.Context(), c, filepath.Join(folder, home, "Main.java"), test+"} }")
	if err != nil || report.Gap.Trust != folder || !strings.Contains(report.Gap.What, "org.junit") {
		t.Errorf("got %+v, %v", report.Gap, err)
	}
}

func TestMavenIsAskedOnce(t *testing.T) {
	const pom = `<project><modelVersion>4.0.0</modelVersion>
		<groupId>a</groupId><artifactId>a</artifactId><version>1</version>
		<dependencies><dependency>
			<groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope>
		</dependency></dependencies></project>`
	const text = "class Main { void f() { org.junit.Assert.assertTru(true); } }"
	t.Setenv("DARN_CACHE", t.TempDir())
	project := folderOf(t, map[string]string{"pom.xml": pom})
	path := filepath.Join(project, "src/test/java/Main.java")
	verdict := func(c Compiler) Report {
		report, err := Verdict(t.Context(), c, path, text)
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	if r := verdict(find(t, syntax.Java, Options{Trusted: true})); len(r.Errors) != 1 || r.Gap != (Gap{}) {
		t.Errorf("with trust: %+v", r)
	}
	c := find(t, syntax.Java, Options{Trusted: true})
	t.Setenv("PATH", t.TempDir())
	if r := verdict(c); len(r.Errors) != 1 {
		t.Errorf("from the cache: %+v", r)
	}
	if err := os.WriteFile(filepath.Join(project, "pom.xml"), []byte(pom+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if r := verdict(c); len(r.Errors) > 0 || !strings.Contains(r.Gap.Remedy, "Maven could not list") {
		t.Errorf("once the build has changed: %+v", r)
	}
}
