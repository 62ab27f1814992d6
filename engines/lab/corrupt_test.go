package lab

import (
	"testing"

	"darn/analysis/syntax"
)

func TestEverySlipCanBeMadeAndIsForKnownLanguages(t *testing.T) {
	for _, s := range slips {
		if s.Replace == "" && slipMethods[s.Method] == nil {
			t.Errorf("%+v has neither tokens to replace nor a known method", s)
		}
		for name := range s.Weights {
			if syntax.Named(name) == nil {
				t.Errorf("%+v has a weight for the unknown language %q", s, name)
			}
		}
	}
}

func TestOnlyALanguageWithWeightsIsCorrupted(t *testing.T) {
	const text = "int main(void) {\n  int total = 0;\n  return total;\n}\n"
	file, err := syntax.Named(courseLanguage).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	if corrupt(file, 0) == text {
		t.Error("the program has no slip")
	}
	unlisted := *file.Language
	unlisted.Name = "unlisted"
	file.Language = &unlisted
	if got := corrupt(file, 0); got != text {
		t.Errorf("with no weights, the program became %q", got)
	}
}
