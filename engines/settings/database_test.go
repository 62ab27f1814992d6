package settings

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// databaseFor writes a project whose database has one command, which builds src/a.c in the folder build.
func databaseFor(t *testing.T, command string, more map[string]string) (root string) {
	entry, err := json.Marshal([]map[string]string{{"directory": ".", "file": "../src/a.c", "command": command}})
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"build/compile_commands.json": string(entry), "src/a.c": ""}
	for name, text := range more {
		files["build/"+name] = text
	}
	return tree(t, files)
}

func TestADatabaseAsToolsWriteIt(t *testing.T) {
	responses := map[string]string{
		"dir/includes.rsp": "\ufeff-I\"C:/Program Files (x86)/lib\"\r\n@more.rsp",
		"more.rsp":         `-I..\include -DN=(1)`,
		"plugin.rsp":       "-fplugin=a.so -B. -wrapper sh -Xclang -load -Xclang a.so -DX",
		"self.rsp":         "@self.rsp",
	}
	for _, c := range []struct {
		command, flags string
		partial        bool
	}{
		{command: "cc @dir/includes.rsp -c a.c", flags: "-IC:/Program Files (x86)/lib|-I../include|-DN=(1)"},
		{
			command: "cc -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang pch.h -Wp,-D_X=2",
			flags:   "-include|pch.h|-D_X=2",
		},
		{
			command: `C:\mingw\gcc.exe -IC:\my\include -isystem "C:\a b\c" -DS=\"x\" @dir\includes.rsp`,
			flags:   `-IC:/my/include|-isystem|C:/a b/c|-DS="x"|-IC:/Program Files (x86)/lib|-I../include|-DN=(1)`,
		},
		{command: `cc -DS=\"a\\n\" -Imy\ headers`, flags: `-DS="a\n"|-Imy headers`},
		{command: "cc -Werror=implicit-int -Werror=odd", flags: "-Werror=implicit-int"},
		{command: "cc -Werror=return-type -Wno-error=return-type", flags: "-Wno-error=return-type"},

		{command: "cc @plugin.rsp", flags: "-DX"},
		{command: "cc -I@plugin.rsp -D@plugin.rsp -Wp,-I,@plugin.rsp"},
		{command: "cc @self.rsp -DX", flags: "-DX", partial: true},
		{command: "cc @absent.rsp @dir -DX", flags: "-DX", partial: true},
	} {
		path := filepath.Join(databaseFor(t, c.command, responses), "src", "a.c")
		s, err := For(path, "c", Request{Trust: true})
		if got := strings.Join(s.Flags, "|"); err != nil || got != c.flags || s.Complete == c.partial {
			t.Errorf("%s gives %s, complete %v, %v", c.command, got, s.Complete, err)
		}
		if s, _ := For(path, "c", Request{}); len(s.Flags) > 0 {
			t.Errorf("%s gives %q without trust", c.command, s.Flags)
		}
	}
}

func TestAFileThatIsNotListedBorrowsFlags(t *testing.T) {
	root := databaseFor(t, "cc -DX -std=c89 -Werror=return-type", nil)
	s, err := For(filepath.Join(root, "src", "a.h"), "c", Request{Trust: true})
	if err != nil || strings.Join(s.Flags, " ") != "-DX" || s.Complete {
		t.Errorf("a header gets %+v, %v", s, err)
	}
	if s, _ := For(filepath.Join(root, "src", "b.cpp"), "cpp", Request{Trust: true}); len(s.Flags) > 0 {
		t.Errorf("another language gets %q", s.Flags)
	}
}

func TestADatabaseIsReadAgainOnlyOnceItChanges(t *testing.T) {
	root := databaseFor(t, "cc -DX", nil)
	reads := 0
	databases.parse = func(path, text string) (commandList, error) {
		reads++
		return parseDatabase(path, text)
	}
	t.Cleanup(func() { databases.parse = parseDatabase })
	flags := func() string {
		s, _ := For(filepath.Join(root, "src", "a.c"), "c", Request{Trust: true})
		return strings.Join(s.Flags, " ")
	}
	if got := flags() + flags(); got != "-DX-DX" || reads != 1 {
		t.Errorf("got %s from %d reads", got, reads)
	}
	const changed = `[{"directory": "..", "file": "src\\a.c", "arguments": ["cc", "-DLATER"]}]`
	if err := os.WriteFile(filepath.Join(root, "build", "compile_commands.json"), []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := flags(); got != "-DLATER" {
		t.Errorf("after a change, got %s", got)
	}
}

func TestABuildToolNeedsTrustInAllOfItsProject(t *testing.T) {
	root := tree(t, map[string]string{"settings.gradle": "", "app/build.gradle": ""})
	for _, folder := range []string{"app", "."} {
		if _, err := Trust(filepath.Join(root, folder)); err != nil {
			t.Fatal(err)
		}
		s, err := For(filepath.Join(root, "app", "Main.java"), "java", Request{})
		if err != nil || s.BuildTrusted != (folder == ".") || s.Untrusted != "" {
			t.Errorf("with %s trusted, got %+v, %v", folder, s, err)
		}
	}
}
