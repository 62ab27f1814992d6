package main

import (
	"testing"
	"testing/fstest"
)

func TestRefusesALanguageByName(t *testing.T) {
	const shared = "engines/a.go"
	for _, c := range []struct {
		path, code string
		complaints int
	}{
		{shared, `_ = l == syntax.C`, 1},
		{shared, `_ = syntax.Python != l`, 1},
		{shared, `_ = l.Name == "java"`, 1},
		{shared, `_ = name == syntax.Java.Name`, 1},
		{shared, `_ = l == syntax.Named("c")`, 1},
		{shared, `switch l { case syntax.Java: }`, 1},
		{shared, `_ = map[string]int{"c": 1, "python": 2}`, 2},
		{shared, `_ = table[syntax.C]`, 1},
		{shared, `_ = l.Offside && t.Kind == syntax.Char && letter == 'c' && l != nil`, 0},
		{"engines/a_test.go", `_ = l == syntax.C`, 0},
		{"engines/internal/languages/c/a.go", `_ = l == syntax.C`, 0},
	} {
		found, err := lint(fstest.MapFS{c.path: {Data: []byte("package p\nfunc f() { " + c.code + " }")}})
		if err != nil || len(found) != c.complaints {
			t.Errorf("%s in %s: got %q and %v, want %d complaints", c.code, c.path, found, err, c.complaints)
		}
	}
}
