package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	RegisterCodes([]string{"missing-semicolon", "other", "syntax", "empty-body"})
	m.Run()
}

// tree writes files into a new folder, with a configuration folder of its own.
func tree(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("CC", "")
	t.Setenv("CFLAGS", "")
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestAMistakeIsNamedAndRevealsNothing(t *testing.T) {
	for text, want := range map[string]string{
		"modle = false":                              `line 1: there is no setting "modle"; the nearest is "model"`,
		"[revael]\nlogic = 'hint'":                   `the nearest is "reveal"`,
		"logic = 'hint'":                             `the nearest is "reveal.logic"`,
		"[reveal]\nmodel = false":                    `the nearest is "model"`,
		"[c]\nflag = []":                             `the nearest is "c.flags"`,
		"[feedback.syntax]\ntxet = 'x'":              `the nearest is "feedback.syntax.text"`,
		"feedback.syntax.link = 'javascript:void 0'": `feedback.syntax.link must be an address`,
		"\n[reveal]\nlogic = 'hints'":                `line 3: there is no level "hints"; the nearest is "hint"`,
		"feedback.syntax.text = 'caf\xe9'":           `save the file as UTF-8`,
		"\nmodel =\u00a0false":                       `line 2: U+00A0 has no place here`,
		"reveal.logic = “hint”":                      `line 1: U+201C '“' has no place here`,
		"model =":                                    `line 1: `,
		"model = 'false'":                            `line 1: the value must be true or false`,
		"[c]\nflags = '-Wall'":                       `line 2: the value must be a list`,
		strings.Repeat("a = 1\n", 5001):              `far more than there are settings`,
		"reveal.logic = 3":                           `reveal.logic must be one of ["off"`,
		"reveal = 'hint'":                            `line 1: the value must be a table`,
		"[reveal":                                    `line 1: `,
		"version = 2\nlater = true":                  `upgrade darn`,
		strings.Repeat("#", 1<<20+1):                 `at most 1 MiB`,

		"[reveal]\ncompiler = 'hint'": `line 2: there is no setting "reveal.compiler"; the nearest is "reveal.compile"`,

		"[feedback.missing-semicolons]\ntext = 'x'": `there is no code "missing-semicolons"; ` +
			`the nearest is "missing-semicolon"`,
	} {
		s, err := For(filepath.Join(tree(t, map[string]string{"darn.toml": text}), "a.c"), "c", Request{})
		if err == nil || !strings.Contains(err.Error(), want) || s.Model || s.Reveal != (Reveal{Off, Off}) {
			t.Errorf("%.50q gives %v, %v", text, s.Reveal, err)
		}
	}
}

func TestAFileAsItIsSavedGivesTheSameSettings(t *testing.T) {
	const clean = "# café\n[reveal]\nlogic = 'hint'\n[feedback.syntax]\ntext = '''\nOne,\ntwo.'''\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, " ", "\t"), strings.ReplaceAll(clean, "é", "\xe9"),
	} {
		root := tree(t, map[string]string{"mon été/darn.toml": text})
		s, err := For(filepath.Join(root, "mon été", "a.c"), "c", Request{})
		if err != nil || s.Reveal != (Reveal{Fix, Hint}) || s.Feedback["syntax"].Text != "One,\ntwo." {
			t.Errorf("%q gives %v, %q, %v", text, s.Reveal, s.Feedback, err)
		}
	}
}

func TestAPolicyThatIsNoFileRevealsNothing(t *testing.T) {
	root := tree(t, map[string]string{"folder/darn.toml/x": ""})
	if err := os.Symlink("absent", filepath.Join(root, "darn.toml")); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"a.c", "folder/a.c"} {
		if s, err := For(filepath.Join(root, path), "c", Request{}); err == nil || s.Reveal != (Reveal{Off, Off}) {
			t.Errorf("%s gives %v, %v", path, s.Reveal, err)
		}
	}
}

func TestACoursesPolicyReachesItsSubfolders(t *testing.T) {
	root := tree(t, map[string]string{
		"darn.toml": "fixer = 'f.json'\nreveal.logic = 'hint'\n" +
			"feedback.syntax.text = 'far'\nfeedback.other.text = 'far'",
		"week1/darn.toml": "\ufeffreveal.logic = 'fix'\r\nreveal.compile = 'location'\r\n" +
			"feedback.syntax.text = 'near'",
		"week1/compile_commands.json": "not JSON",
	})
	s, err := For(filepath.Join(root, "week1", "a.c"), "c", Request{Trust: true})
	if err == nil || s.Reveal != (Reveal{Location, Hint}) || s.Fixer != filepath.Join(root, "f.json") ||
		s.Feedback["syntax"].Text != "near" || s.Feedback["other"].Text != "far" {
		t.Errorf("got %+v, %v", s, err)
	}
}

// Every key of version 1 must go on opening.
func TestVersionOneOpens(t *testing.T) {
	folder, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	tree(t, nil)
	got, err := For("", "c", Request{Config: "testdata/version1.toml"})
	want := Settings{
		Compiler: []string{"clang"}, Flags: []string{"-std=c99"}, Dir: folder, Hide: Levels{Hints: true},
		Inference: Inference{PatchModel: "owner/name"},
		Reveal:    Reveal{Hint, Location}, Fixer: filepath.Join(folder, "fixer.json"),
		Feedback: map[string]Feedback{"empty-body": {"See week 2.", "https://example.edu/week2"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCourseListsItsFiles(t *testing.T) {
	root := tree(t, map[string]string{
		"darn.toml": "fixer = 'f.json'\ntests.examples = 'tests'\nc.compiler = './cc'\n" +
			"c.flags = ['-I.', '-include', 'stdio.h', '-I/usr/include']",
		"f.json": "", "cc": "", "tests/a.in": "", "tests/a.out": "", "tests/solution.c": "", "lib/course.h": "",
		"absent.toml": "fixer = 'g.json'", "outside.toml": "fixer = '../f.json'",
	})
	files, err := Course(filepath.Join(root, "darn.toml"))
	got := filepath.ToSlash(strings.Join(files, " "))
	if err != nil || got != "cc f.json lib/course.h tests/a.in tests/a.out" {
		t.Errorf("got %s, %v", got, err)
	}
	for name, want := range map[string]string{
		"absent.toml":  "g.json",
		"outside.toml": "outside this file's folder",
		"none.toml":    "cannot read it",
	} {
		if _, err := Course(filepath.Join(root, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestALanguageTakesOnlyItsOwnSettings(t *testing.T) {
	root := tree(t, map[string]string{"darn.toml": "c.flags = ['-std=c99']", "compile_flags.txt": "-DX"})
	t.Setenv("CC", "clang -m64")
	t.Setenv("CFLAGS", "-Wall")
	t.Setenv("JAVA_HOME", "jdk")
	for name, want := range map[string]string{
		"c":          "clang -m64 -std=c99 -Wall",
		"java":       filepath.Join("jdk", "bin", "javac"),
		"has no row": "",
	} {
		s, err := For(filepath.Join(root, "a"), name, Request{Trust: true})
		if got := strings.Join(append(s.Compiler, s.Flags...), " "); err != nil || got != want {
			t.Errorf("%s gets %q, %v", name, got, err)
		}
	}
}

func TestTheStandardOfABuildNeedsNoTrust(t *testing.T) {
	t.Setenv("CXXFLAGS", "-Wall")
	for _, c := range []struct{ name, text, want string }{
		{"CMakeLists.txt", "# set(CMAKE_CXX_STANDARD 11)\r\nset(CMAKE_CXX_STANDARD 20)", "-std=gnu++2a -Wall"},
		{"Makefile", "CXXFLAGS = -fplugin=a.so -std=c++14", "-std=gnu++14 -Wall"},
		{"Makefile", "CFLAGS = -std=c11", "-Wall"},
	} {
		root := tree(t, map[string]string{c.name: c.text})
		s, err := For(filepath.Join(root, "src", "a.cpp"), "cpp", Request{})
		if got := strings.Join(s.Flags, " "); err != nil || got != c.want || s.Untrusted != "" {
			t.Errorf("%s: got %s, %v", c.text, got, err)
		}
	}
}
