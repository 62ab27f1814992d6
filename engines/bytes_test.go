package engines

import (
	"strings"
	"testing"
	"time"
)

func inClass(body string) string {
	return "class A {\n    int f(int a, int b) {\n" + body + "    }\n}\n"
}

func TestACharacterOfALegacyEncodingIsMendedWhole(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for _, c := range []struct{ what, name, program string }{
		{"GBK comma", "a.c", inMain("    int a = 1«\xa3\xac→,» b = 2; // \xd7\xdc\xca\xfd\n    total = a + b;\n")},
		{"GBK quotes", "a.c", inMain("    puts(«\xa1\xb0→\"»\xc4\xe3\xba\xc3«\xa1\xb1→\"»)«\xa3\xbb→;»\n")},
		{"Windows-1252 dash", "a.c", inMain("    int b = 2; // caf\xe9\n    total = «\x96→-»b;\n")},
		{"Shift-JIS space and semicolon", "a.c", inMain("   «\x81\x40→ »total = 1«\x81\x47→;»\n")},
		{"beside a legacy string", "a.c", inMain("    puts(\"caf\xe9\")«→;»\n    total++;\n")},
		{"Windows-1252 dash", "a.py", "b = 2\nprint(«\x96→-»b)\n"},
		{"declared GBK", "a.py", "# coding: gbk\nprint('\xd7\xdc'«\xa3\xac→,» 2)\n"},
		{"GBK comma", "A.java", inClass("        return Math.max(a«\xa3\xac→,» b);\n")},
		{"byte-order mark", "A.java", "«\uFEFF→»" + inClass("        return a«→;»\n")},
	} {
		p, good := withSlips(t, &engine, c.name, c.program)
		repairs, err := p.Repairs(t.Context(), 1, time.Hour)
		if err != nil || len(repairs) == 0 || repairs[0].Edits.Apply(p.source.Text) != good || repairs[0].Errors > 0 {
			t.Errorf("%s in %s: got %+v, %v", c.what, c.name, repairs, err)
		}
	}
}

func TestOtherLegacyCharactersAreLeftForTheEditor(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for _, c := range []struct{ name, program, kept string }{
		{"a.c", inMain("    int \xd7\xdc = 1;\n"), "\xd7\xdc"}, // its first byte is Windows-1252's times sign
		{"a.c", inMain("    int caf\xe9 = 1;\n"), "\xe9"},
		{"a.c", inMain("    puts(\"\x95\\\");\n"), "\x95\\"}, // its second byte is a backslash
		{"a.py", "print('caf\xe9')\n", "\xe9"},
		{"A.java", inClass("        return a; // caf\xe9\n"), "\xe9"},
	} {
		p, _ := withSlips(t, &engine, c.name, c.program)
		found := p.Explain(t.Context())
		if len(found) != 1 || !strings.Contains(found[0].Explanation, "UTF-8") {
			t.Errorf("%q is told %+v", c.program, found)
		}
		answer, err := p.Fix(t.Context(), FixRequest{Line: AnyLine, Top: 3, Budget: time.Hour, Guesses: true})
		if err != nil || answer.Writable() {
			t.Errorf("%q gets %+v, %v", c.program, answer, err)
		}
		for _, guess := range answer.Candidates {
			if !strings.Contains(guess.Edits.Apply(c.program), c.kept) {
				t.Errorf("%q loses its character to %q", c.program, guess.Title)
			}
		}
	}
}
