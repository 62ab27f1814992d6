package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// This file has what Java's sources of fixes share: how one is declared, and how it words and writes a fix.

type (
	node        = syntax.Node
	suggestions = []propose.Suggestion
	edits       = analysis.Edits
)

// How often a fix is the author's own.
const (
	certain  = 0.97 // a teacher would have no doubt
	likely   = 0.8
	probable = 0.6
	possible = 0.25
)

// site is an error that a source knows, with the program's tree.
type site struct {
	*propose.Problem
	root *node
	// said holds the groups of the pattern that matched the message. Classes are named without their packages.
	said []string
}

// packagePrefix matches the "java.util." that javac puts before a class's name.
var packagePrefix = regexp.MustCompile(`\b(?:[a-z]\w*\.)+([A-Z])`)

func withoutPackages(text string) string { return packagePrefix.ReplaceAllString(text, "$1") }

// on makes a source for the errors whose message matches a pattern.
func on(name, pattern string, suggest func(*site) suggestions) propose.Source {
	message := regexp.MustCompile(pattern)
	return propose.Source{Name: name, Suggest: func(p *propose.Problem) suggestions {
		match := message.FindStringSubmatch(withoutPackages(p.Error.Message))
		if match == nil {
			return nil
		}
		root, err := p.File.Tree()
		if err != nil {
			return nil
		}
		return suggest(&site{Problem: p, root: root, said: match[1:]})
	}}
}

// firstOf tries several ways in turn, until one has something to say.
func firstOf(ways ...func(*site) suggestions) func(*site) suggestions {
	return func(s *site) suggestions {
		for _, way := range ways {
			if found := way(s); len(found) > 0 {
				return found
			}
		}
		return nil
	}
}

// reason is an error's cause.
type reason propose.Reason

// because words a cause. In the format, " | " comes before any advice on what to write. Nodes are quoted.
func because(format string, args ...any) reason {
	const divider = "\x00"
	hint, advice, _ := strings.Cut(phrase(strings.Replace(format, " | ", divider, 1), args...), divider)
	return reason{Cause: strings.TrimSpace(hint + " " + advice), Hint: hint}
}

// phrase formats a sentence, and quotes each node among the arguments.
func phrase(format string, args ...any) string {
	words := slices.Clone(args)
	for i, arg := range args {
		if n, ok := arg.(*node); ok {
			words[i] = quote(n.Text())
		}
	}
	return fmt.Sprintf(format, words...)
}

// quote puts code on one line in quotation marks, unless it has its own, and cuts it short if it is long.
func quote(code string) string {
	const longest = 50
	text := []rune(strings.Join(strings.Fields(code), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	if len(text) > 1 && strings.ContainsRune(`'"`, text[0]) && strings.IndexRune(code[1:], text[0]) == len(code)-2 {
		return string(text)
	}
	return "'" + string(text) + "'"
}

// offer suggests some edits, which may come in any order. It suggests nothing if they overlap.
func (r reason) offer(confidence float64, title string, edits ...analysis.Edit) suggestions {
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	for i, e := range edits {
		if e.End < e.Start || i > 0 && e.Start < edits[i-1].End {
			return nil
		}
	}
	return suggestions{propose.Suggest(edits, title, "").WithConfidence(confidence).Because(r.Cause, r.Hint)}
}

// rewrite suggests other code in place of a node.
func (r reason) rewrite(confidence float64, n *node, code string) suggestions {
	if n == nil {
		return nil
	}
	return r.offer(confidence, phrase("Change %s to %s", n, quote(code)), replace(n, code))
}

// noFix says that only the author can tell what was meant.
func (r reason) noFix() suggestions { return suggestions{propose.NoFix(r.Cause, r.Hint)} }

// explainOnly makes a way that gives a cause and no fix. The format's arguments are the groups of the message.
func explainOnly(format string) func(*site) suggestions {
	return func(s *site) suggestions {
		var args []any
		for _, group := range s.said {
			args = append(args, group)
		}
		return because(format, args...).noFix()
	}
}

func between(start, end int, text string) analysis.Edit {
	return analysis.Edit{Span: analysis.Span{Start: start, End: end}, Text: text}
}

func replace(n *node, text string) analysis.Edit { return between(n.Start, n.End, text) }
func before(n *node, text string) analysis.Edit  { return between(n.Start, n.Start, text) }
func after(n *node, text string) analysis.Edit   { return between(n.End, n.End, text) }

// newline starts a line that is indented like the one on which a node starts.
func (s *site) newline(like *node) string {
	return s.File.Lines.Ending() + s.File.Lines.Indent(like.Line())
}

// remove deletes a statement, with its line if nothing else is on it.
func (s *site) remove(n *node) analysis.Edit {
	if lines := s.File.Lines; strings.TrimSpace(lines.Text(n.Line())) == n.Text() {
		return analysis.Edit{Span: lines.Whole(n.Line())}
	}
	return replace(n, "")
}

// operand returns an expression's text, in parentheses unless a dot or a cast can stand beside it as it is.
func operand(n *node) string {
	if n.Is("binary", "choice", "assign", "cast", "lambda", "instanceof_expression") {
		return "(" + n.Text() + ")"
	}
	return n.Text()
}

// oneOf reports whether a word is in a list that has spaces between its words.
func oneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// capitalised returns a word with its first letter in upper case.
func capitalised(word string) string {
	for _, first := range word {
		return strings.ToUpper(string(first)) + strings.TrimPrefix(word, string(first))
	}
	return word
}

// aOrAn puts the indefinite article before a type.
func aOrAn(kind string) string {
	if kind != "" && strings.ContainsRune("aeioAEIO", rune(kind[0])) {
		return "an " + kind
	}
	return "a " + kind
}
