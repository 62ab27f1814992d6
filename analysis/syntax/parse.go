package syntax

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"darn/analysis"
	"darn/analysis/internal/grammar"
)

const parseLimit = 10 * time.Second

// Parse reads a program, however broken. It fails only when that is nested too deeply, or the parser runs out of time.
func (l *Language) Parse(text string) (*File, error) {
	file := &File{Language: l, Text: text, Lines: analysis.NewLines(text)}
	if err := file.checkBrackets(); err != nil {
		return nil, err
	}
	w, err := file.walk()
	if err == nil && len(w.masks) > 0 {
		file = &File{Language: l, Text: text, Lines: file.Lines, masks: w.masks}
		w, err = file.walk()
	}
	if err != nil {
		return nil, err
	}
	file.Tokens = l.markAngles(l.scan(text, w.known), w.angles)
	file.Code = w.lines()
	if err := file.checkIndentation(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(file.Symbols, func(a, b Symbol) int { return a.At - b.At })
	return file, nil
}

// walk parses the file, and gives it its symbols and what is missing or unparsed.
func (f *File) walk() (*walker, error) {
	w := &walker{
		file: f, source: f.source(), known: map[int]int{}, angles: map[int]bool{}, masks: map[int]grammar.Mask{},
		byName: map[string][]grammar.Symbol{},
	}
	err := f.Language.withCursor(w.source, func(cursor *sitter.TreeCursor) {
		w.cursor = cursor
		w.visit(place{scope: analysis.Span{End: len(w.source)}})
	})
	return w, cmp.Or(err, w.err)
}

func (l *Language) withCursor(source []byte, use func(*sitter.TreeCursor)) error {
	// A parser is poisoned by a context that is cancelled later, and after an aborted parse it
	// resumes the old text. So each parse has its own, bounded by a limit (in microseconds) instead.
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(l.grammar.Parser)
	parser.SetOperationLimit(int(parseLimit.Microseconds()))
	tree, err := parser.ParseCtx(context.Background(), nil, source)
	if err != nil {
		return fmt.Errorf("the parser gave up after %s; check that it is %s source code", parseLimit, l.Name)
	}
	defer tree.Close()
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	use(cursor)
	return nil
}

// place is what a node inherits from its ancestors.
type place struct {
	start        int
	statement    Statement
	depth, loops int
	nesting      int           // in the tree
	scope        analysis.Span // the nearest ancestor that is a scope, or else the file
	inError      bool          // its parent is an error
}

type walker struct {
	file   *File
	source []byte
	cursor *sitter.TreeCursor
	known  map[int]int  // the tokens that the parser is sure of, start to end
	angles map[int]bool // the "<" and ">" that are brackets
	masks  map[int]grammar.Mask
	byName map[string][]grammar.Symbol // those declared so far, if the grammar has disguises
	leaves []place
	err    error
}

func (w *walker) visit(p place) {
	language, node := w.file.Language, w.cursor.CurrentNode()
	kind, span := node.Type(), grammar.SpanOf(node)
	p.nesting++
	if p.nesting > maxNesting {
		w.err = w.file.tooDeep(span.Start)
		return
	}
	if statement, ok := language.grammar.Statements[kind]; ok {
		p.statement = Statement(statement)
	}
	w.study(node, kind, p.scope)
	if language.grammar.Scopes[kind] {
		p.scope = span
	}
	if node.IsError() {
		w.file.Unparsed = append(w.file.Unparsed, span)
	}
	if node.IsMissing() {
		if !node.IsNamed() {
			w.file.Missing = append(w.file.Missing, Token{Span: span, Text: kind})
		}
		return
	}
	if language.grammar.Literals[kind] || !w.cursor.GoToFirstChild() {
		p.start = span.Start
		w.leaves = append(w.leaves, p)
		if !p.inError && !node.HasError() && w.oneToken(kind, span) {
			w.known[span.Start] = span.End
		}
		return
	}
	for more := true; more && w.err == nil; more = w.cursor.GoToNextSibling() {
		inner := p
		inner.inError = node.IsError()
		if w.indented(kind) {
			inner.depth++
		}
		if language.grammar.Statements[kind] == grammar.Loop && w.cursor.CurrentFieldName() == "body" {
			inner.loops++
		}
		w.visit(inner)
	}
	w.cursor.GoToParent()
}

// study asks the grammar what a node declares, and whether it was misread.
func (w *walker) study(node *sitter.Node, kind string, scope analysis.Span) {
	g := &w.file.Language.grammar
	if g.Disguise != nil {
		for _, mask := range g.Disguise(node, kind, w.source, w.isValue) {
			w.masks[mask.At] = mask
		}
	}
	if g.Declare != nil {
		for _, symbol := range g.Declare(node, kind, w.source, scope) {
			w.file.declare(symbol)
			if g.Disguise != nil && symbol.Role != grammar.Opening {
				w.byName[symbol.Name] = append(w.byName[symbol.Name], symbol)
			}
		}
	}
	if g.Angled[kind] && !node.HasError() {
		w.angles[int(node.StartByte())] = true
		w.angles[int(node.EndByte())-1] = true
	}
}

// isValue reports whether the latest declaration of a name that is in scope is of neither a type nor a function.
func (w *walker) isValue(name *sitter.Node) bool {
	text, span := name.Content(w.source), grammar.SpanOf(name)
	isMember := name.Type() == "field_identifier"
	for _, s := range slices.Backward(w.byName[text]) {
		if s.Scope.Touches(span) && (!isMember || s.Owner != "") {
			return s.Role != grammar.TypeName && s.Role != grammar.Function
		}
	}
	return false
}

// oneToken rules out the leaves that are more or less than a token: comments, a macro's body, a
// directive with its "#", a header's name, a number with its sign.
func (w *walker) oneToken(kind string, span analysis.Span) bool {
	text := w.file.Text[span.Start:span.End]
	if text == "" || strings.HasSuffix(kind, "comment") {
		return false
	}
	if w.file.Language.grammar.Literals[kind] {
		spansLines := strings.HasPrefix(kind, "raw_") || strings.Contains(text, `"""`) || strings.Contains(text, `'''`)
		return spansLines || !strings.ContainsAny(text, "\r\n")
	}
	return kind == text && text[0] != '#' || strings.HasSuffix(kind, "identifier") ||
		strings.HasSuffix(kind, "_literal") && text[0] != '-' && text[0] != '+'
}

// indented reports whether the cursor's node stands deeper than its parent: it is inside a block, or
// is the body of a branch or loop that has no block.
func (w *walker) indented(parent string) bool {
	language, kind := w.file.Language, w.cursor.CurrentNode().Type()
	if language.grammar.Blocks[parent] {
		return kind != "{" && kind != "}" && !language.grammar.Outdented[kind]
	}
	statement, isStatement := language.grammar.Statements[kind]
	if !isStatement || language.grammar.Blocks[kind] {
		return false
	}
	field := w.cursor.CurrentFieldName()
	return field == "body" || field == "consequence" || parent == "case_statement" ||
		(parent == "else_clause" || field == "alternative") && statement != grammar.Branch
}

// lines groups the tokens by line, and describes each line by the leaves that begin it.
func (w *walker) lines() []Line {
	placeOf := func(t Token) place {
		i, exact := slices.BinarySearchFunc(w.leaves, t.Start, func(p place, start int) int { return p.start - start })
		if exact {
			return w.leaves[i]
		}
		if i > 0 {
			return w.leaves[i-1]
		}
		return place{}
	}
	var code []Line
	for rest := w.file.Tokens; len(rest) > 0; {
		number := w.file.Lines.At(rest[0].Start)
		end := w.file.Lines.Whole(number).End
		n := 1
		for n < len(rest) && rest[n].Start < end {
			n++
		}
		line := Line{Number: number, Tokens: rest[:n:n], Depth: placeOf(rest[0]).depth}
		if word := slices.IndexFunc(line.Tokens, func(t Token) bool { return t.Kind != Punctuation }); word >= 0 {
			p := placeOf(line.Tokens[word])
			line.Statement, line.Loops = p.statement, p.loops
		}
		code = append(code, line)
		rest = rest[n:]
	}
	return code
}
