package tokenizer

import (
	"path/filepath"
	"testing"
)

// Tokens are turned back into spans of a user's file, so they must cover any bytes, in order and once.
func FuzzTokensTileTheText(f *testing.F) {
	var families []*Tokenizer
	for _, name := range []string{"qwen2", "llama3", "llama2"} {
		t, err := Load(filepath.Join("..", "..", "testdata", name, "tokenizer.json"))
		if err != nil {
			f.Fatal(err)
		}
		families = append(families, t)
	}
	for _, seed := range []string{
		"for (i = 0;  i < 1024; i++)\r\n\t\tn's  \n",
		"é\xe9 \u00a0\u2003😀\xf0\x9f",
		"<|fim_middle|>\x00 ",
		"",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for i, family := range families {
			end := 0
			for _, token := range family.Encode(text) {
				if token.Start != end || token.End < token.Start {
					t.Fatalf("family %d has %v after %d", i, token, end)
				}
				end = token.End
			}
			if end != len(text) {
				t.Fatalf("family %d covers %d of %d bytes", i, end, len(text))
			}
		}
	})
}
