package syntax

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLanguageOfAHeader(t *testing.T) {
	const plain = "int size(void); // a class of its own\n"
	for _, c := range []struct{ text, near, want string }{
		{plain, "", "c"},
		{"\uFEFFclass List {\r\n};", "include/list.c", "cpp"},
		{"#include <vector>\n", "", "cpp"},
		{"void show(const std::string &s);", "", "cpp"},
		{"#ifdef __cplusplus\nnamespace a {\n#endif\n", "", "c"},
		{plain, "include/main.cpp include/a.py", "cpp"},
		{plain, "src/main.cc", "cpp"},
		{plain, "include/main.cpp include/other.c", "c"},
		{plain, "include/main.cpp include/more.cpp include/other.c", "cpp"},
		{plain, "include/list.cpp include/other.c", "cpp"},
	} {
		root := t.TempDir()
		for name := range strings.FieldsSeq(c.near) {
			path := filepath.Join(root, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		if got := ForFile(filepath.Join(root, "include", "list.h"), c.text).Name; got != c.want {
			t.Errorf("%q near %s is %s", c.text, c.near, got)
		}
	}
}
