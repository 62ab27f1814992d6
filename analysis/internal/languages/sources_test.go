package languages

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

var folderOfExercises = map[string]string{
	"shop.c":     "#include \"list.h\"\nint main(void) { return size(); }\n",
	"list.h":     "int size(void);\n",
	"list.c":     "#include \"list.h\"\nint twice(int);\nint size(void) { return twice(1); }\n",
	"a_list.c":   "int size(void) { return 0; }\n",
	"hidden.c":   "static int twice(int n) { return n; }\n",
	"twice.c":    "int twice(int n) { return 2 * n; }\n// int main(void) {}\n",
	"other.c":    "int twice(int n) { return n + n; }\nint main(void) { return twice(0); }\n",
	"lonely.c":   "int unused(void) { return 0; }\n",
	"both.c":     "int both(void) { return 0; }\n",
	"one.c":      "int both(void);\nint main(void) { return both(); }\n",
	"two.c":      "int both(void);\nint main(void) { return both(); }\n",
	"App.java":   "public class App { public static void main(String[] a) { new Shelf(); } }\n",
	"Shelf.java": "class Shelf { Book first; }\n",
	"Parts.java": "class Book {}\nclass Page {}\n",
	"Other.java": "class Book {}\nclass Other { public static void main(String[] a) { new Book(); } }\n",
	"script.py":  "print(1)\n",
}

func TestAProgramsSources(t *testing.T) {
	folder := t.TempDir()
	for name, text := range folderOfExercises {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{
		"shop.c":     "shop.c list.c list.h twice.c",
		"list.c":     "shop.c list.c list.h twice.c",
		"twice.c":    "shop.c list.c list.h twice.c",
		"list.h":     "shop.c list.h list.c twice.c",
		"a_list.c":   "shop.c a_list.c list.h",
		"other.c":    "other.c",
		"lonely.c":   "lonely.c",
		"both.c":     "it has no main, and several programs use it (one.c, two.c)",
		"App.java":   "App.java Shelf.java Parts.java",
		"Parts.java": "App.java Shelf.java Parts.java",
		"Other.java": "Other.java",
		"script.py":  "script.py",
	} {
		file, err := syntax.ForPath(name).Parse(folderOfExercises[name])
		if err != nil {
			t.Fatal(err)
		}
		sources, err := Of(file.Language).Runner.Sources(runner.Source{Path: filepath.Join(folder, name), File: file})
		var names []string
		for _, source := range sources {
			names = append(names, filepath.Base(source.Path))
		}
		got := strings.Join(names, " ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ";")
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
