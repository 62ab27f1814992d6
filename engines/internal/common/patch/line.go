package patch

import (
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// Side says where a written line goes, in relation to a line of the program.
type Side uint8

// The sides.
const (
	Instead Side = iota
	Above
	Below
)

// Place is a side and a depth of indentation.
type Place struct {
	Side  Side
	Depth int
}

// Line describes in tokens a patch that replaces, adds or removes one line.
type Line struct {
	Index int // of the program's line in File.Code
	Place
	Tokens []syntax.Token // none if the line is removed
	// MutationChance is the chance that the ranker of mutations gives this change, supposing that the line is the
	// faulty one. It is 0 if that ranker was not asked, or if no mutation makes the change.
	MutationChance float64
}

// Key identifies the program that a patch would give. For a patch of one line it is far cheaper than Fingerprint,
// whose cost grows with the file.
type Key struct {
	slot, depth int
	code        string
}

// Key is equal for lines that give the same program. Adding below one line is the same as adding above the next.
func (l Line) Key(file *syntax.File) Key {
	offsets := [...]int{Above: 1, Instead: 2, Below: 3}
	key := Key{slot: 2*l.Index + offsets[l.Side], code: strings.Join(syntax.Texts(l.Tokens), " ")}
	if file.Language.Offside {
		key.depth = l.Depth
	}
	return key
}

// Key is equal for patches with a Line that give the same program, and for others that make the same edits.
func (p Patch) Key(file *syntax.File) Key {
	if p.Line != nil {
		return p.Line.Key(file)
	}
	var code strings.Builder
	for _, e := range p.Edits {
		code.WriteString(strconv.Itoa(e.Start) + "-" + strconv.Itoa(e.End) + " " + e.Text + "\x00")
	}
	return Key{code: code.String()}
}
