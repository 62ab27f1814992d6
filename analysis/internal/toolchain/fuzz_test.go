package toolchain

import (
	"testing"

	"darn/analysis"
)

func FuzzHelperAnswer(f *testing.F) {
	for _, answer := range []string{
		"", "1,2,0,YQ== 2,1,1,Yg==", "!why", "2,9223372036854775807,0,YQ==", "-9223372036854775808,-1,9,YQ==",
	} {
		f.Add(answer, "a\r\nb")
	}
	f.Fuzz(func(t *testing.T, answer, text string) {
		report, _ := parseAnswer(answer, analysis.NewLines(text))
		for _, e := range append(report.Errors, report.Doubtful...) {
			if e.At < 0 || e.At > len(text) || e.Phase > Linking {
				t.Errorf("%+v is out of place", e)
			}
		}
	})
}
