package c

import (
	"slices"
	"strconv"

	"darn/analysis/syntax"
)

// definitions says which of a file's functions and variables the linker will find.
type definitions struct {
	file *syntax.File
	// outer maps each function that is defined inside another, which gcc allows, to that other's name.
	outer map[string]string
}

func definitionsOf(file *syntax.File) definitions {
	d := definitions{file, map[string]string{}}
	depth, read := 0, 0
	enclosing := ""
	for _, s := range file.Symbols {
		if s.Role != syntax.Function || !s.Defined || s.Owner != "" {
			continue
		}
		for ; read < file.TokenFrom(s.At); read++ {
			switch file.Tokens[read].Text {
			case "{":
				depth++
			case "}":
				depth--
			}
		}
		if depth <= 0 {
			enclosing = s.Name
		} else if enclosing != "" {
			d.outer[s.Name] = enclosing
		}
	}
	return d
}

// has reports whether a name is defined where every use of it in the file will find it.
func (d definitions) has(name string) bool {
	return d.outer[name] == "" && slices.ContainsFunc(d.file.Symbols, func(s syntax.Symbol) bool {
		return s.Name == name && s.Defined && !d.unlinkable(s)
	})
}

// unlinkable reports whether a function's own header keeps it from the linker. One that is only "inline" leaves no
// code for a call to reach, and a "static" main cannot be seen from outside.
func (d definitions) unlinkable(s syntax.Symbol) bool {
	if s.Role != syntax.Function {
		return false
	}
	name := d.file.TokenFrom(s.At)
	start := name
	for start > 0 && d.file.Tokens[start-1].Text != ";" && d.file.Tokens[start-1].Text != "}" {
		start--
	}
	header := syntax.Texts(d.file.Tokens[start:name])
	if slices.Contains(header, "static") {
		return s.Name == "main"
	}
	return slices.Contains(header, "inline")
}

// hugeArray returns where an array is declared that may be too large for a program to address, or -1. It takes the
// one whose sizes multiply to most, and reads a size that is a name as the largest number in the file.
func (d definitions) hugeArray() int {
	const fewestElements = 1e8
	tokens := d.file.Tokens
	number := func(t syntax.Token) float64 {
		if t.Kind != syntax.Number {
			return 0
		}
		value, _ := strconv.ParseFloat(t.Text, 64) // one with a suffix counts as zero
		return value
	}
	largest := 0.0
	for _, t := range tokens {
		largest = max(largest, number(t))
	}
	at, most := -1, fewestElements
	for _, s := range d.file.Symbols {
		elements := 1.0
		for i := d.file.TokenFrom(s.At) + 1; i+1 < len(tokens) && tokens[i].Text == "["; i += 3 {
			if tokens[i+1].Kind == syntax.Name {
				elements *= largest
			} else {
				elements *= number(tokens[i+1])
			}
		}
		if elements >= most {
			at, most = s.At, elements
		}
	}
	return at
}
