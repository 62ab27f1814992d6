package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// declarations declares an unknown name, with the type that its uses suggest: where it is first assigned,
// in a declaration that is there already, or on a line of its own in the block that holds all its uses.
func declarations(p *Problem) (found []Suggestion) {
	unknownVariable := p.Is(explain.UnknownName) && p.Text(p.Token) == p.Name && p.Text(p.Token-1) != "."
	if !unknownVariable || p.Language.Declarations == nil {
		return nil
	}
	uses := p.unresolved()
	first := uses[0]
	assigned := p.Text(first+1) == "=" || p.Text(first-1) == "&"
	d := declaration{kind: p.inferType(uses), declarator: p.Name, uses: len(uses), assigned: assigned}
	rank := p.subscripts(first)
	switch {
	case rank > 0 && !p.Language.Declarations.SizedArrays:
		return nil
	case rank > 0:
		d.declarator += strings.Repeat("["+p.UsualSize()+"]", rank)
	case !assigned:
		d.declarator += " = " + p.Zero(d.kind)
	}
	d.title = fmt.Sprintf("Declare '%s' as %s", p.Name, d.kind)
	if rank > 0 {
		d.title = fmt.Sprintf("Declare '%s %s'", d.kind, d.declarator)
	}

	inFor := p.Text(first-1) == "(" && p.Text(first-2) == "for"
	if p.Text(first+1) == "=" && (inFor || strings.Contains(";{}", p.Text(first-1))) {
		edits, _ := p.ReplaceTokens(first, 0, d.kind)
		found = append(found, d.suggest(edits, " here", fmt.Sprint("in place ", inFor), 0))
	}
	statements := p.statementsBefore(first, uses[len(uses)-1])
	inLists, lists := p.declareInLists(d, statements, first)
	found = slices.Concat(found, inLists, p.declareOnNewLine(d, statements, lists))
	if len(found) > 0 && assigned && len(uses) > 1 { // a name that is set and then used is seldom a slip of the pen
		found[0] = found[0].AtLeast(0.2)
	}
	return found
}

// declaration is what is to be declared, wherever it goes.
type declaration struct {
	kind       string // the type
	declarator string // the name, with any size or first value
	title      string
	uses       int
	assigned   bool // the first use gives it a value
}

// suggest takes the end of the title, and how many lists of names of this type are nearer to the first use.
func (d declaration) suggest(edits analysis.Edits, where, rule string, lists int) Suggestion {
	return Suggest(edits, d.title+where, rule, feature.Log(d.uses), feature.Flag(d.assigned), feature.Log(lists))
}

// declareInLists adds the name to the nearest few declarations of its type that end before its first use.
// It counts those too.
func (p *Problem) declareInLists(d declaration, statements []int, first int) (found []Suggestion, lists int) {
	const most = 3
	for _, start := range slices.Backward(statements) {
		end := start + slices.IndexFunc(p.File.Tokens[start:], func(t syntax.Token) bool { return t.Text == ";" })
		declaresVariables := p.Text(start) == d.kind && p.Text(start+2) != "("
		if !declaresVariables || end < start || end > first || lists == most {
			continue
		}
		edits, _ := p.ReplaceTokens(end, 0, ", "+d.declarator)
		where := fmt.Sprintf(", last on line %d", p.File.Lines.At(edits[0].Start)+1)
		found = append(found, d.suggest(edits, where, "last of a list", lists))
		edits, _ = p.ReplaceTokens(start+1, 0, d.declarator+",")
		found = append(found, d.suggest(edits, ", before '"+p.Text(start+1)+"'", "first of a list", lists))
		if i := p.predecessor(start, end); i >= 0 {
			edits, _ = p.ReplaceTokens(i, 0, ", "+d.declarator)
			found = append(found, d.suggest(edits, ", after '"+p.Text(i-1)+"'", "in order", lists))
		}
		lists++
	}
	return found, lists
}

// declareOnNewLine adds a line at the top of the block, after its declarations, or over the first use.
func (p *Problem) declareOnNewLine(d declaration, statements []int, lists int) (found []Suggestion) {
	afterDeclarations := slices.IndexFunc(statements, func(start int) bool {
		line, _ := p.LineOf(start)
		return line.Statement != syntax.Declaration
	})
	for place, i := range []int{0, afterDeclarations, len(statements) - 1} {
		if i < 0 || i >= len(statements) {
			continue
		}
		if line, at := p.LineOf(statements[i]); at == 0 {
			code := p.Writer.Text(p.File.Language.Lex(d.kind + " " + d.declarator + ";"))
			where := fmt.Sprintf(", above line %d", line.Number+1)
			found = append(found, d.suggest(p.AddLineAbove(line, code), where, fmt.Sprint("new line ", place), lists))
		}
	}
	return found
}

// predecessor returns the comma after the name that the unknown one follows, as j does i and n2 does n1, or -1.
func (p *Problem) predecessor(start, end int) int {
	last := len(p.Name) - 1
	for i := start + 1; i < end; i++ {
		if p.Text(i) == p.Name[:last]+string(rune(p.Name[last]-1)) && p.Text(i+1) == "," {
			return i + 1
		}
	}
	return -1
}

// unresolvedUses returns the tokens of the unknown name, from the error to the end of its function, that no
// declaration covers.
func (p *Problem) unresolvedUses() []int {
	outer := 0
	if p.Language.FunctionsInClasses {
		outer = 1
	}
	var blocks []int
	for body := p.Opener(p.Token, "{", "}"); body >= 0; body = p.Opener(body, "{", "}") {
		blocks = append(blocks, body)
	}
	end := len(p.File.Tokens)
	if len(blocks) > outer {
		end = p.Closer(blocks[len(blocks)-1-outer], "}")
	}
	declaredElsewhere := func(use syntax.Token) bool {
		return slices.ContainsFunc(p.File.Symbols, func(symbol syntax.Symbol) bool {
			covers := symbol.Name == p.Name && symbol.Scope.Touches(use.Span)
			return covers && !symbol.Scope.Touches(p.File.Tokens[p.Token].Span)
		})
	}
	uses := []int{p.Token}
	for i := p.Token + 1; i < end; i++ {
		if p.Text(i) == p.Name && !p.IsMember(i) && !declaredElsewhere(p.File.Tokens[i]) {
			uses = append(uses, i)
		}
	}
	return uses
}

// statementsBefore finds the block that holds two tokens, and returns where each of its statements starts, up
// to the one that holds the first token.
func (p *Problem) statementsBefore(first, last int) (starts []int) {
	block := p.Opener(first, "{", "}")
	for block >= 0 && p.Closer(block, "}") < last {
		block = p.Opener(block, "{", "}")
	}
	for outer := block; outer >= 0 && p.Language.Declarations.AtTopOfFunction; outer = p.Opener(outer, "{", "}") {
		block = outer
	}
	depth := 0
	for i := block + 1; i <= first; i++ {
		if depth == 0 && strings.Contains(";{}", p.Text(i-1)) && p.Text(i) != "else" {
			starts = append(starts, i)
		}
		if text := p.Text(i); text == "{" || text == "(" {
			depth++
		} else if text == "}" || text == ")" {
			depth--
		}
	}
	return starts
}

// subscripts counts the pairs of square brackets that follow a token.
func (p *Problem) subscripts(token int) (rank int) {
	for i := token + 1; p.Text(i) == "["; i = p.Closer(i, "]") + 1 {
		rank++
	}
	return rank
}

// UsualSize returns the size of the file's first array that has a number for one, or else "100".
func (p *Problem) UsualSize() string {
	for _, symbol := range p.File.Symbols {
		i := p.File.TokenFrom(symbol.At)
		if p.Text(i+1) == "[" && p.Text(i+3) == "]" && p.File.Tokens[i+2].Kind == syntax.Number {
			return p.Text(i + 2)
		}
	}
	return "100"
}

// Zero returns the value at which a variable of a type usually starts.
func (p *Problem) Zero(kind string) string {
	switch kind {
	case "boolean":
		return "false"
	case "String":
		return `""`
	}
	return "0"
}
