package alpharepair

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
	"darn/models"
)

// fakeModel has a token for each byte. It believes in a few lines of code, each with a probability, and expects
// whatever continues one of them.
type fakeModel struct {
	lines  map[string]float64
	widths []int    // of the requests
	texts  []string // of the branches
}

func (*fakeModel) Encode(text string) (tokens []models.Token) {
	for i := range len(text) {
		tokens = append(tokens, models.Token{ID: int32(text[i]), Start: i, End: i + 1})
	}
	return tokens
}

func (m *fakeModel) Between(before, _ string) ([]int32, bool) {
	return models.IDs(m.Encode(before)), false
}

func (*fakeModel) Piece(id int32) string { return string(id) }

func (m *fakeModel) Read(_ context.Context, tree models.Tree) ([]models.Reading, error) {
	m.widths = append(m.widths, len(tree.Branches))
	readings := make([]models.Reading, len(tree.Branches))
	for i, branch := range tree.Branches {
		text := string(branch)
		m.texts = append(m.texts, text)
		readings[i] = m.expect(strings.TrimLeft(text[strings.LastIndex(text, "\n")+1:], " "))
	}
	return readings, nil
}

// expect returns the bytes that may follow the start of a line.
func (m *fakeModel) expect(start string) (reading models.Reading) {
	chances := map[byte]float64{}
	total := 0.0
	for line, chance := range m.lines {
		if rest, ok := strings.CutPrefix(line+"\n", start); ok && rest != "" {
			chances[rest[0]] += chance
			total += chance
		}
	}
	reading.Next = slices.Grow(reading.Next, len(chances))[:len(chances)]
	for i, next := range slices.Sorted(maps.Keys(chances)) {
		reading.Next[i].Token = int32(next)
		reading.Next[i].LogProb = float32(math.Log(chances[next] / total))
	}
	return reading
}

// fill returns the patches that replace the line "a = b + c;".
func fill(t *testing.T, m *fakeModel, beam Beam, until time.Time) []patch.Patch {
	t.Helper()
	file, err := syntax.C.Parse("int f(int a, int b, int c) {\n  a = b + c;\n  return a;\n}\n")
	if err != nil {
		t.Fatal(err)
	}
	program, err := site.Study(file)
	if err != nil {
		t.Fatal(err)
	}
	patches, err := Fills(t.Context(), m, symbols, program.Site(1), beam, until)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(patches, func(p patch.Patch) bool { return p.Line.Side != patch.Instead })
}

func later() time.Time { return time.Now().Add(time.Hour) }

func linesOf(patches []patch.Patch) (lines []string) {
	for _, p := range patches {
		lines = append(lines, syntax.Format(p.Line.Tokens))
	}
	return lines
}

func TestFillsComeLikeliestFirst(t *testing.T) {
	m := &fakeModel{lines: map[string]float64{"a = b + c;": 0.6, "a = b * a;": 0.3, "a = b / 2;": 0.1}}
	patches := fill(t, m, Beam{Width: 20, Steps: 10}, later())
	lines := linesOf(patches)
	likely, unlikely := slices.Index(lines, "a = b * a;"), slices.Index(lines, "a = b / 2;")
	if likely < 0 || unlikely < likely || slices.Contains(lines, "a = b + c;") {
		t.Fatalf("got %q", lines)
	}
	p := patches[likely]
	if math.Abs(p.Prior-0.3) > 1e-6 || p.Origin.Generator != Generator {
		t.Errorf("got %+v", p)
	}
}

func TestAFillRejoinsItsSuffix(t *testing.T) {
	m := &fakeModel{lines: map[string]float64{"a = 7 + 1;": 1}}
	lines := linesOf(fill(t, m, Beam{Width: 20, Steps: 3}, later()))
	if !slices.Contains(lines, "a = 7 + c;") {
		t.Errorf("got %q", lines)
	}
}

func TestFillsThatCannotCompileAreDropped(t *testing.T) {
	m := &fakeModel{lines: map[string]float64{"a = zq;": 0.3, "a = (b;": 0.3, "a = 1; // b": 0.3, "a = 2;": 0.1}}
	lines := linesOf(fill(t, m, Beam{Width: 20, Steps: 12}, later()))
	if !slices.Contains(lines, "a = 2;") || strings.ContainsAny(strings.Join(lines, " "), "z(/") {
		t.Errorf("got %q", lines)
	}
}

func TestTheBeamKeepsToItsBounds(t *testing.T) {
	lines := map[string]float64{}
	for _, digit := range "123456789" {
		lines["a = "+string(digit)+"00000000;"] = 0.1
	}
	beam := Beam{Width: 2, Steps: 4}
	m := &fakeModel{lines: lines}
	fill(t, m, beam, later())
	if len(m.widths) != beam.Steps+1 || slices.Max(m.widths[1:]) > beam.widthAfter(0) {
		t.Errorf("the steps were %v wide", m.widths)
	}
	m = &fakeModel{lines: lines}
	fill(t, m, beam, time.Time{})
	if len(m.widths) != minSteps {
		t.Errorf("with no time, it took %d steps", len(m.widths))
	}
}

func TestABlindBeamHidesTheLine(t *testing.T) {
	for _, blind := range []bool{false, true} {
		m := &fakeModel{}
		fill(t, m, Beam{Width: 2, Blind: blind}, later())
		if strings.Contains(strings.Join(m.texts, ""), "// a = b + c;") == blind {
			t.Errorf("with Blind %t, the model read %q", blind, m.texts)
		}
	}
}
