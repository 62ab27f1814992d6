package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// declarations declares an unknown name, with the type that its uses suggest: where it is first assigned,
// in a declaration that is there already, or on a line of its own in the block that holds all its uses.
func declarations(s *scene) (ideas []idea) {
	if !s.is(explain.UnknownName) || s.file.Language.Offside || s.text(s.token) != s.Name || s.text(s.token-1) == "." {
		return nil
	}
	uses := s.unresolved()
	first := uses[0]
	kind, assigned := s.inferType(uses), s.text(first+1) == "=" || s.text(first-1) == "&"
	evidence := [3]float32{feature.Log(len(uses)), feature.Flag(assigned)}
	declarator := s.Name
	if rank := s.subscripts(first); rank > 0 {
		if s.file.Language != syntax.C {
			return nil
		}
		declarator += strings.Repeat("["+s.usualSize()+"]", rank)
	} else if !assigned {
		declarator += " = " + s.zero(kind)
	}
	title := fmt.Sprintf("Declare '%s' as %s", s.Name, kind)
	if declarator != s.Name && strings.HasSuffix(declarator, "]") {
		title = fmt.Sprintf("Declare '%s %s'", kind, declarator)
	}

	inFor := s.text(first-1) == "(" && s.text(first-2) == "for"
	if s.text(first+1) == "=" && (inFor || strings.Contains(";{}", s.text(first-1))) {
		edits, _ := s.change(first, 0, kind)
		ideas = append(ideas, idea{edits, title + " here", fmt.Sprint("in place ", inFor), evidence})
	}
	statements := s.statementsBefore(first, uses[len(uses)-1])
	lists := 0
	for _, start := range slices.Backward(statements) {
		end := start + slices.IndexFunc(s.file.Tokens[start:], func(t syntax.Token) bool { return t.Text == ";" })
		if s.text(start) != kind || end < start || end > first || s.text(start+2) == "(" || lists == 3 {
			continue
		}
		evidence[2], lists = feature.Log(lists), lists+1
		edits, _ := s.change(end, 0, ", "+declarator)
		ideas = append(ideas, idea{edits, fmt.Sprintf("%s, last on line %d", title, s.file.Lines.At(edits[0].Start)+1), "last of a list", evidence})
		edits, _ = s.change(start+1, 0, declarator+",")
		ideas = append(ideas, idea{edits, fmt.Sprintf("%s, before '%s'", title, s.text(start+1)), "first of a list", evidence})
		if i := s.predecessor(start, end); i >= 0 {
			edits, _ = s.change(i, 0, ", "+declarator)
			ideas = append(ideas, idea{edits, fmt.Sprintf("%s, after '%s'", title, s.text(i-1)), "in order", evidence})
		}
	}
	// A new line goes at the top of the block, after its declarations, or over the first use.
	afterDeclarations := slices.IndexFunc(statements, func(start int) bool {
		line, _ := s.lineOf(start)
		return line.Statement != syntax.Declaration
	})
	for variant, i := range []int{0, afterDeclarations, len(statements) - 1} {
		if i < 0 || i >= len(statements) {
			continue
		}
		if line, at := s.lineOf(statements[i]); at == 0 {
			evidence[2] = feature.Log(lists)
			code := s.writer.Text(s.file.Language.Lex(kind + " " + declarator + ";"))
			ideas = append(ideas, idea{s.above(line, code), fmt.Sprintf("%s, above line %d", title, line.Number+1), fmt.Sprint("new line ", variant), evidence})
		}
	}
	return ideas
}

// predecessor returns the comma after the name that the unknown one follows, as j does i and n2 does n1, or -1.
func (s *scene) predecessor(start, end int) int {
	last := len(s.Name) - 1
	for i := start + 1; i < end; i++ {
		if s.text(i) == s.Name[:last]+string(rune(s.Name[last]-1)) && s.text(i+1) == "," {
			return i + 1
		}
	}
	return -1
}

// unresolvedUses returns the tokens of the unknown name, from the error to the end of its function, that no
// declaration covers.
func (s *scene) unresolvedUses() []int {
	body, outer := s.opener(s.token, "{", "}"), 0
	if s.file.Language == syntax.Java {
		outer = 1 // the class
	}
	var blocks []int
	for ; body >= 0; body = s.opener(body, "{", "}") {
		blocks = append(blocks, body)
	}
	end := len(s.file.Tokens)
	if len(blocks) > outer {
		end = s.closer(blocks[len(blocks)-1-outer], "}")
	}
	uses := []int{s.token}
	for i := s.token + 1; i < end; i++ {
		if s.text(i) == s.Name && s.text(i-1) != "." && s.text(i-1) != "->" && !slices.ContainsFunc(s.file.Symbols, func(symbol syntax.Symbol) bool {
			return symbol.Name == s.Name && symbol.Scope.Touches(s.file.Tokens[i].Span) && !symbol.Scope.Touches(s.file.Tokens[s.token].Span)
		}) {
			uses = append(uses, i)
		}
	}
	return uses
}

// statementsBefore finds the block that holds two tokens, and returns where each of its statements starts, up
// to the one that holds the first token.
func (s *scene) statementsBefore(first, last int) (starts []int) {
	block := s.opener(first, "{", "}")
	for block >= 0 && s.closer(block, "}") < last {
		block = s.opener(block, "{", "}")
	}
	// In C a name is usually declared with the function's other variables.
	for outer := block; outer >= 0 && s.file.Language == syntax.C; outer = s.opener(outer, "{", "}") {
		block = outer
	}
	depth := 0
	for i := block + 1; i <= first; i++ {
		if depth == 0 && strings.Contains(";{}", s.text(i-1)) && s.text(i) != "else" {
			starts = append(starts, i)
		}
		if text := s.text(i); text == "{" || text == "(" {
			depth++
		} else if text == "}" || text == ")" {
			depth--
		}
	}
	return starts
}

func (s *scene) subscripts(token int) (rank int) {
	for i := token + 1; s.text(i) == "["; i = s.closer(i, "]") + 1 {
		rank++
	}
	return rank
}

// usualSize is that of the file's first array with a number for its size.
func (s *scene) usualSize() string {
	for _, symbol := range s.file.Symbols {
		if i := s.file.TokenFrom(symbol.At); s.text(i+1) == "[" && s.text(i+3) == "]" && s.file.Tokens[i+2].Kind == syntax.Number {
			return s.text(i + 2)
		}
	}
	return "100"
}

func (s *scene) zero(kind string) string {
	if zero, ok := map[string]string{"boolean": "false", "String": `""`}[kind]; ok {
		return zero
	}
	return "0"
}
