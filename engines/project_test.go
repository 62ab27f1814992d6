package engines

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darn/engines/settings"
)

func TestALongFileIsSearchedWhereItsFailingTestRuns(t *testing.T) {
	var text strings.Builder
	for i := range maxRead {
		fmt.Fprintf(&text, "def fee%d(kg):\n    return 5 if kg >= 10 else 2\n", i)
	}
	right := text.String() + "def last(kg):\n    return 5 if kg >= 10 else 2\n"
	wrong := text.String() + "def last(kg):\n    return 5 if kg > 10 else 2\n"
	folder := t.TempDir()
	for name, text := range map[string]string{"post.py": "not saved yet", "test_post.py": `import unittest, post
class Post(unittest.TestCase):
    def test_many(self): [getattr(post, "fee%d" % i)(1) for i in range(400)]
    def test_one(self): self.assertEqual([post.last(kg) for kg in (9, 10, 11)], [2, 5, 5])
`} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var e Engine
	defer e.Close()
	source := Source{Path: filepath.Join(folder, "post.py"), Text: wrong, Request: settings.Request{NoModel: true}}
	p, err := e.Open(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	tests := Tests{Command: "python3 -m unittest", Dir: folder}
	m, err := p.Mend(t.Context(), Goal{Tests: tests, Line: AnyLine, Top: 1, Budget: 10 * time.Minute})
	if err != nil || len(m.Candidates) == 0 || m.Candidates[0].Edits.Apply(wrong) != right || m.Tried >= maxRead {
		t.Errorf("after %d tries, got %v, %v", m.Tried, m, err)
	}
}
