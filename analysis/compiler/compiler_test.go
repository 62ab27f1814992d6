package compiler

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

func find(t *testing.T, language *syntax.Language, o Options) Compiler {
	t.Helper()
	c, err := Find(t.Context(), language, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// folderOf makes a folder of files, each of which can be run.
func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o700))
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

type buildCase struct {
	name, text string
	path       string // if not the usual one
	beside     map[string]string
	// at is the text at the one error, with "|" between choices, and says is part of its message.
	// Both are empty where there must be no error.
	at, says string
}

func checkAll(t *testing.T, c Compiler, usualPath string, cases []buildCase) {
	for _, want := range cases {
		folder := folderOf(t, want.beside)
		if want.path == "" {
			want.path = usualPath
		}
		errs, err := Build(t.Context(), c, filepath.Join(folder, want.path), want.text)
		if err != nil || (want.at == "") != (len(errs) == 0) || len(errs) > 1 {
			t.Errorf("%s: got %+v, %v", want.name, errs, err)
			continue
		}
		for _, e := range errs {
			there := func(at string) bool { return strings.HasPrefix(want.text[e.At:], at) }
			if !slices.ContainsFunc(strings.Split(want.at, "|"), there) || !strings.Contains(e.Message, want.says) {
				t.Errorf("%s: got %q at %q", want.name, e.Message, want.text[e.At:])
			}
		}
	}
}

func TestPython(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	trap := "open(" + strconv.Quote(ran) + ", 'w')\n"
	checkAll(t, find(t, syntax.Python, Options{}), "a.py", []buildCase{
		{name: "after a comprehension", text: "def f(a):\n  return [i for i in a], i + 1", at: "i + 1", says: "'i'"},
		{
			name: "local named like an annotation",
			text: "from __future__ import annotations\ndef f(x: T):\n  T = 1\n  return T",
		},
		{
			name:   "never run or imported",
			text:   trap + "import b, absent\n",
			beside: map[string]string{"b.py": trap, "ast.py": trap, "sitecustomize.py": trap},
		},
		{name: "syntax", text: "\uFEFFs = 'é😀' + )\r\n", at: ")", says: "unmatched"},
		{name: "indentation", text: "if 1:\nx = 1\n", at: "x", says: "IndentationError"},
		{name: "first lost bracket", text: "a = [1\nfor i in a\n  print(i\n", at: "[1", says: "'[' was never closed"},
		{name: "outside a loop", text: "break", at: "break", says: "outside loop"},
		{
			name: "unknown name",
			text: "def f(a):\r\n\treturn ['é' + b for i in a]",
			at:   "b for", says: "name 'b' is not defined",
		},
		{
			name: "another function's local",
			text: "def f():\n  v = 1\n  return v\ndef g():\n  return v + 1",
			at:   "v + 1", says: "'v'",
		},
		{
			name: "bound somewhere",
			text: "def f():\n  global n\n  n = later(__file__)\ndef later(x): exit(n)\nclass A:\n  b = 1\n" +
				"  c = b\n[(y := z) for z in []]\nprint(y)",
		},
		{name: "star import", text: "from turtle import *\nforward(1)"},
		{name: "guarded", text: "try:\n  text = unicode\nexcept NameError:\n  text = str"},
		{name: "annotation", text: "from __future__ import annotations\ndef f(x: Later): pass"},
		{
			name: "column in that encoding",
			text: "# coding: latin-1\ns = '\xe9\xe9' + oops",
			at:   "oops", says: "not defined",
		},
		{name: "column after the parser", text: "s = 'é😀'; break; a = 1", at: "break", says: "outside loop"},
		{name: "not an encoding of text", text: "# coding: hex\n", at: "#", says: "encoding"},
		{
			name: "encoding that spells a surrogate",
			text: "# coding: unicode_escape\ns = '\\ud800'",
			at:   "#", says: "SyntaxError",
		},
		{name: "declared encoding", text: "# coding: latin-1\ns = 'caf\xe9'"},
	})
	if _, err := os.Stat(ran); err == nil {
		t.Error("the user's code was run")
	}
}

func TestJava(t *testing.T) {
	maven := map[string]string{
		"pom.xml": "", "src/main/java/module-info.java": "module m { requires absent; }",
		"src/main/java/app/util/Sums.java": "package app.util; " +
			"public class Sums { public static int twice(int n) { return 2 * n; } }",
	}
	const usesLibrary = "import org.junit.Test;\nclass Main { @Test void f() { Test.verify(); } }"
	const inMaven = "src/test/java/app/Main.java"
	checkAll(t, find(t, syntax.Java, Options{}), "Main.java", []buildCase{
		{
			name:   "correct",
			text:   "import java.util.*;\r\npublic class Main { List<Other> a; }",
			beside: map[string]string{"Other.java": "class Other {}"},
		},
		{name: "syntax", text: "class Main {\r\n\t/* é😀 */ int a = 1\r\n}", at: "\r\n}", says: "';' expected"},
		{name: "unknown name", text: "class Main { int a = oops; }", at: "oops", says: "symbol: variable oops"},
		{
			name: "flow",
			text: "class Main { int f() { int a; return a; } }",
			at:   "a; }", says: "might not have been initialized",
		},
		{name: "misnamed class", text: "public class Mian {}", at: "class", says: "this file is Main.java"},
		{name: "byte-order mark", text: "\uFEFFclass Main {}", at: "\uFEFF", says: `illegal character: '\ufeff'`},
		{name: "Latin-1", text: "class Main { /* caf\xe9 \xe8 */ }", at: "\xe9", says: "unmappable character (0xE9)"},
		{name: "replacement character", text: "class Main { /* \uFFFD */ }"},
		{name: "upper-case extension", path: "Main.JAVA", text: "public class Main {}"},
		{
			name:   "package after a comment",
			path:   "app/Main.java",
			beside: map[string]string{"app/Other.java": "package app; class Other {}"},
			text:   "// package old;\n/* the\n * package of ours **/ package app; class Main { Other o; }",
		},
		{name: "editor's library", text: usesLibrary, beside: map[string]string{".classpath": ""}},
		{name: "missing library", text: usesLibrary, at: ".Test", says: "package org.junit does not exist"},
		{
			name:   "broken neighbour",
			text:   "class Main { Another a; Other o; }\nclass Another {}",
			beside: map[string]string{"Other.java": "class Other {\n int n\n}"},
			at:     "Other", says: "in Other.java:2: ';' expected",
		},
		{
			name:   "other source root",
			path:   inMaven,
			beside: maven,
			text:   "package app; import app.util.Sums; class Main { int a = Sums.twice(oops); }",
			at:     "oops", says: "oops",
		},
		{name: "generated class", path: inMaven, beside: maven, text: "package app; class Main { Generated g; }"},
	})
}
