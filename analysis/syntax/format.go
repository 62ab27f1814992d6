package syntax

import (
	"strings"

	"darn/analysis/internal/grammar"
)

var (
	tightAfter  = grammar.Set("( [ . -> ! ~ # @ ::")
	tightBefore = grammar.Set(") ] , ; . -> : ::")
	signs       = grammar.Set("+ - * & ** ++ --")
	callLike    = grammar.Set("sizeof this super")
)

// Format writes one line's tokens in the conventional spacing, whatever their own was.
func Format(tokens []Token) string {
	var out strings.Builder
	for i, t := range tokens {
		if i > 0 && Spaced(tokens, i) {
			out.WriteByte(' ')
		}
		out.WriteString(t.Text)
	}
	return out.String()
}

// Spaced reports whether convention puts a space before token i of a line, which is not its first.
func Spaced(line []Token, i int) bool {
	left, right := line[i-1], line[i]
	switch {
	case line[0].Text == "#" && i > 1 && line[1].Text == "include":
		return i == 2
	case right.angle || left.angle && (left.Text == "<" || right.Text == "("):
		return false
	case left.Text == ";":
		return right.Text != ";" && right.Text != ")"
	case tightAfter[left.Text] || tightBefore[right.Text]:
		return false
	case right.Text == "(" || right.Text == "[":
		arrayType := right.Text == "[" && left.Kind == Keyword && left.Text != "return" && left.Text != "in"
		if EndsOperand(line, i-1) || callLike[left.Text] || arrayType {
			return false
		}
	case right.Text == "++" || right.Text == "--":
		if EndsOperand(line, i-1) {
			return false
		}
	}
	prefix := signs[left.Text] && !EndsOperand(line, i-2)
	return !prefix || left.Text == right.Text && left.Text != "*"
}

// EndsOperand reports whether token i of a line could be the last of an operand, which makes a
// following "-" or "*" binary.
func EndsOperand(line []Token, i int) bool {
	if i < 0 {
		return false
	}
	switch t := line[i]; t.Text {
	case ")", "]":
		return true
	case "++", "--":
		return EndsOperand(line, i-1)
	default:
		return t.Kind >= Name
	}
}

// Imbalance counts the brackets that have no partner.
func Imbalance(tokens []string) int {
	var open [3]int
	stray := 0
	for _, text := range tokens {
		if len(text) != 1 {
			continue
		}
		if i := strings.IndexByte("([{", text[0]); i >= 0 {
			open[i]++
		} else if i := strings.IndexByte(")]}", text[0]); i >= 0 && open[i] > 0 {
			open[i]--
		} else if i >= 0 {
			stray++
		}
	}
	return stray + open[0] + open[1] + open[2]
}
