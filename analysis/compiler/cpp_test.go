package compiler

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

var cpp = syntax.Named("cpp")

// withLibCXX runs clang with the system's libc++, as macOS does. The clang of the tests has no C++ library of its own.
const withLibCXX = `#!/bin/sh
exec clang++-19 --no-default-config --target="$(gcc -dumpmachine)" --sysroot=/ --gcc-toolchain=/usr \
	-stdlib=libc++ -stdlib++-isystem /usr/lib/llvm-14/include/c++/v1 "$@"
`

// cppCompilers returns g++ with libstdc++, and clang++ with libc++.
func cppCompilers(t *testing.T) []string {
	return []string{"g++", filepath.Join(folderOf(t, map[string]string{"clang++": withLibCXX}), "clang++")}
}

// eachForCPP runs a test with both compilers of C++, and a cache of its own.
func eachForCPP(t *testing.T, test func(*testing.T, Compiler)) {
	t.Setenv("DARN_CACHE", t.TempDir())
	for _, name := range cppCompilers(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			test(t, find(t, cpp, Options{Command: []string{name}, Flags: []string{"-std=c++17"}}))
		})
	}
}

func TestAPageOfTemplatesIsOneErrorOnTheUsersLine(t *testing.T) {
	const head = "#include <algorithm>\n#include <iostream>\n#include <map>\n#include <string>\n" +
		"#include <unordered_set>\n#include <vector>\nusing namespace std;\nstruct Pet { int age; };\nint main() {\n"
	cases := []struct{ declared, wrong, says string }{
		{"int n;", "cin << n;", "'istream'"},
		{"vector<Pet> v;", "sort(v.begin(), v.end());", "Pet' and '"},
		{"", "", ""},
		{"map<Pet, string> m;", "m[Pet()] = \"a\";", "'const Pet' and 'const Pet'"},
		{"vector<string> v;", "cout << v;", "'vector<string>'"},
		{"vector<Pet> v;", "cout << v[0];", "'Pet'"},
		{"const map<string, int> m;", "m[\"a\"] = 1;", "'const map<string, int>'"},
		{"", "unordered_set<Pet> s;", ""},
		{"vector<int> v;", "int n = v.begin();", "iterator' to 'int'"},
	}
	var texts []string
	for _, c := range cases {
		texts = append(texts, head+c.declared+"\n"+c.wrong+"\n}\n")
	}
	eachForCPP(t, func(t *testing.T, c Compiler) {
		reports, err := c.Check(t.Context(), "", texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range cases {
			errs := reports[i].Errors
			if want.wrong == "" && len(errs) == 0 {
				continue
			}
			isRight := len(errs) == 1 && errs[0].At >= len(head+want.declared)+1 &&
				strings.Contains(errs[0].Message, want.says) && !strings.Contains(errs[0].Message, "__")
			if !isRight {
				t.Errorf("%s: got %+v", want.wrong, errs)
			}
		}
	})
}

func TestCPlusPlusIsLinked(t *testing.T) {
	const lamp = "struct Lamp { void on(); int watts(int extra = 0); };\n"
	const user = "#include \"lamp.h\"\nint main() { Lamp l; l.on(); }\n"
	source := func(text string) map[string]string {
		return map[string]string{"lamp.h": lamp, "lamp.cpp": "#include \"lamp.h\"\n" + text}
	}
	cases := []buildCase{
		{name: "unused", text: lamp + "void Lamp::on() {}\nint main() { Lamp().on(); }"},
		{name: "never defined", text: lamp + "int main() { Lamp().watts(1); }", at: "watts(1", says: "'Lamp::watts(int)'"},
		{
			name: "without its class",
			text: lamp + "void on() { }\nint main() { Lamp().on(); }",
			at:   "on() { }", says: "'Lamp::on()'; it is defined without 'Lamp::'",
		},
		{
			name: "without its namespace",
			text: "namespace n { void f(); void g(); }\nvoid n::g() {}\nvoid f( ) {}\nint main() { n::f(); n::g(); }",
			at:   "f( )", says: "'n::f()'; it is defined without 'n::'",
		},
		{name: "constructor", text: "struct A { A( ); };\nint main() { A a; }", at: "A( )", says: "'A::A()'"},
		{name: "virtual", text: "struct A { virtual void f(); };\nint main() { A a; }", at: "f()", says: "'A::f()'"},
		{name: "static", text: "struct A { static int n; };\nint main() { return A::n ; }", at: "n ;", says: "'A::n'"},
		{
			name: "other parameters",
			text: "void f(int);\nint main() { f(1); }\nvoid f(int &n) {}",
			at:   "f(1)", says: "'f(int)'; it is defined with other parameters",
		},
		{name: "misnamed main", text: "int Main() { return 0; }", at: "Main", says: "'main'"},
		{name: "defined beside", text: user, beside: source("void Lamp::on() {}")},
		{name: "not defined beside", text: user, beside: source("void on() {}"), at: "on()", says: "'Lamp::' in lamp.cpp"},
		{name: "broken beside", text: user, beside: source("void on() { oops; }")},
		{
			name: "used beside", path: "lamp.cpp",
			text:   "#include \"lamp.h\"\nvoid on() {}",
			beside: map[string]string{"lamp.h": lamp, "main.cpp": user},
			at:     "on()", says: "without 'Lamp::'",
		},
		{
			name: "template beside",
			text: "#include \"b.h\"\nint main() { B<int>().f(); }",
			beside: map[string]string{
				"b.h":   "template <class T> struct B { void f(); };",
				"b.cpp": "#include \"b.h\"\ntemplate <class T> void B<T>::f() {}",
			},
			at: "f()", says: "a template, and is defined in b.cpp",
		},
		{name: "a library's", text: "#include \"b.h\"\nint main() { f(); }", beside: map[string]string{"b.h": "void f();"}},
	}
	eachForCPP(t, func(t *testing.T, c Compiler) { checkAll(t, c, "a.cpp", cases) })
}

func TestAHeaderIsCheckedAsItIsIncluded(t *testing.T) {
	const header = "#pragma once\nstruct Dog { Name name; };\n"
	user := func(lead string) map[string]string {
		return map[string]string{"dog.h": header, "pet.h": "#include \"dog.h\"", "a.cpp": lead + "#include \"dog.h\"\n"}
	}
	checkAll(t, find(t, cpp, Options{Flags: []string{"-Werror"}}), "dog.h", []buildCase{
		{name: "unknown name", text: header, beside: user(""), at: "Name", says: "'Name'"},
		{name: "declared above", text: header, beside: user("\uFEFFusing Name = int;\r\n")},
		{name: "included above", text: header, beside: user("using Name = int;\n#include \"pet.h\"\n")},
		{name: "includes itself", text: header + "#include \"pet.h\"\n", beside: user("using Name = int;\n")},
		{name: "broken above", text: header, beside: user("using Name = oops;\n")},
		{name: "commented out", text: header, beside: user("/*\n")},
		{name: "included nowhere", text: header},
	})
}

func TestADamagedPrecompiledHeaderChangesNoVerdict(t *testing.T) {
	const text = "#include <utility>\nint main() { std::pair<int, int> p; return p.third; }\n"
	t.Setenv("DARN_CACHE", t.TempDir())
	for _, name := range cppCompilers(t) {
		c := find(t, cpp, Options{Command: []string{name}})
		if _, err := c.Check(t.Context(), "", []string{text, text}); err != nil {
			t.Fatal(err)
		}
		made, _ := filepath.Glob(filepath.Join(os.Getenv("DARN_CACHE"), "*", "*.?ch"))
		if len(made) == 0 {
			t.Fatalf("%s precompiled nothing", name)
		}
		for _, path := range made {
			if err := os.Truncate(path, 4096); err != nil {
				t.Fatal(err)
			}
		}
		checkAll(t, c, "a.cpp", []buildCase{{name: name, text: text, at: "third", says: "'third'"}})
	}
}
