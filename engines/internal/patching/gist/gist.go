// Package gist says where a patch changes a program, and what kind of change it makes there, without giving the code
// away. It reads the trees before and after, and does not know who wrote the patch or whether it passes.
package gist

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Language is what a gist needs to know of a language. Without a trait, the changes that need it get vaguer words.
type Language struct {
	// Prints and Reads are the functions that print, and that read input.
	Prints, Reads []string
	// Range is the function whose result a counting loop goes over, given a start, a stop and a step.
	Range string
	// WholeTypes and FractionalTypes are the types of numbers that cannot and can hold a fraction.
	WholeTypes, FractionalTypes []string
	// WholeDivision is the operator that always drops the fraction, if there is one besides "/".
	WholeDivision string
}

// Side says where a change is, in relation to a line.
type Side uint8

// The sides. New code belongs to the line after the gap, so it is Below only at the end of the file.
const (
	On Side = iota
	Above
	Below
)

// Place is somewhere that a patch changes the program.
type Place struct {
	Line int // the index in File.Code of the program before the patch
	Side Side
	// Fault is what the change corrects. Broadly is the same in vaguer words, which other changes there may share.
	Fault, Broadly Fault
}

// Of returns the places that some edits change, in the order of the text, and at most one for each line.
// Neighbouring statements that are moved, added or removed together are one place.
func Of(before *syntax.File, edits analysis.Edits, language Language) ([]Place, error) {
	after, err := before.Language.Parse(edits.Apply(before.Text))
	if err != nil || len(before.Code) == 0 {
		return nil, err
	}
	old, err := outlineOf(before)
	if err != nil {
		return nil, err
	}
	fresh, err := outlineOf(after)
	if err != nil {
		return nil, err
	}
	align(old, fresh)
	places := merged(comparison{language, old, fresh}.places())

	hunks := analysis.Diff(lineKeys(before), lineKeys(after))
	isOneLine := len(hunks) == 1 && hunks[0].Old.End-hunks[0].Old.Start == 1 && hunks[0].New.End-hunks[0].New.Start <= 1
	switch {
	case isOneLine && len(places) == 1 && places[0].Line == hunks[0].Old.Start:
		places[0].Side = On
	case isOneLine || len(places) == 0: // the statements do not explain it, as when a brace or a semicolon matters
		return plainPlaces(before, hunks), nil
	}
	return places, nil
}

// merged sorts places, and makes one of those that share a line.
func merged(places []Place) (all []Place) {
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(a.Line, b.Line) })
	for _, p := range places {
		if len(all) == 0 || all[len(all)-1].Line != p.Line {
			all = append(all, p)
			continue
		}
		last := &all[len(all)-1]
		if last.Side != p.Side {
			last.Side = On
		}
		if last.Broadly != p.Broadly {
			last.Broadly = Unknown
		}
		if last.Fault != p.Fault {
			last.Fault = last.Broadly
		}
	}
	return all
}

// lineKeys returns a text for each line of code, which leaves out comments and the spacing that means nothing.
func lineKeys(file *syntax.File) []string {
	keys := make([]string, len(file.Code))
	for i, line := range file.Code {
		keys[i] = textOf(line.Tokens)
		if file.Language.Offside {
			keys[i] = file.Lines.Indent(line.Number) + keys[i]
		}
	}
	return keys
}

// plainPlaces returns the first line of each run of lines that differ.
func plainPlaces(file *syntax.File, hunks []analysis.Hunk) (places []Place) {
	for _, h := range hunks {
		p := Place{Line: h.Old.Start}
		if h.Old.Start == len(file.Code) {
			p = Place{Line: h.Old.Start - 1, Side: Below}
		} else if h.Old.Start == h.Old.End {
			p.Side = Above
		}
		places = append(places, p)
	}
	return merged(places)
}

func textOf(tokens []syntax.Token) string { return strings.Join(syntax.Texts(tokens), " ") }
