package cpp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"darn/analysis/internal/runner"
)

func TestAProgramsSources(t *testing.T) {
	const shared = "const int size = 2;\nvoid print(Self) {}\nbool operator<(Self a, Self b) { return 0; }\n"
	class := func(name string) (header, source string) {
		header = "struct Self { Self(); void show(); };\nbool operator<(Self, Self);\n"
		source = "#include \"Self.h\"\nSelf::Self() {}\nvoid Self::show() {}\n" + shared
		return strings.ReplaceAll(header, "Self", name), strings.ReplaceAll(source, "Self", name)
	}
	files := map[string]string{
		"main.cpp":  "#include \"Cat.h\"\n#include \"Dog.h\"\nnamespace zoo { void open(); }\nint main() { Dog d; }\n",
		"zoo.cpp":   "namespace zoo { void open(); }\nvoid zoo::open() {}\n",
		"other.cpp": "int main() {}\n",
	}
	for _, name := range []string{"Cat", "Dog", "Fox"} {
		files[name+".h"], files[name+".cpp"] = class(name)
	}
	files["A_Dog.cpp"] = files["Dog.cpp"]
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"main.cpp", "Dog.cpp", "Cat.h"} {
		file, err := driver.Syntax.Parse(files[name])
		if err != nil {
			t.Fatal(err)
		}
		sources, err := running.Sources(runner.Source{Path: filepath.Join(folder, name), File: file})
		var names []string
		for _, source := range sources {
			names = append(names, filepath.Base(source.Path))
		}
		slices.Sort(names)
		if got := strings.Join(names, " "); err != nil || got != "Cat.cpp Cat.h Dog.cpp Dog.h main.cpp zoo.cpp" {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}
