package restructure

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/site"
)

// OutputLine is a line of output, as fixed words with numbers between them.
type OutputLine struct {
	Texts   []string // one more than there are numbers
	Numbers []Number
}

// Number is one that a line of output shows.
type Number struct {
	Code     string // which gives its value
	Decimals int
	Width    int // to which it is filled with zeros, or 0
}

var number = regexp.MustCompile(`(?:\B-)?\d+(?:\.\d+)?`)

// wantedLines returns the first few expected lines that hold numbers, and whose form no printed line has.
func wantedLines(printed, expected string) (lines []OutputLine) {
	const maxLines, maxNumbers, maxLength = 3, 6, 120
	var forms []string
	formOf := func(line string) string {
		return number.ReplaceAllStringFunc(strings.TrimSpace(line), func(text string) string {
			n := numberOf(text)
			return strings.Repeat("0", n.Width) + "#" + strings.Repeat("0", n.Decimals)
		})
	}
	for line := range strings.Lines(printed) {
		forms = append(forms, formOf(line))
	}
	for line := range strings.Lines(expected) {
		line = strings.TrimRight(line, "\r\n")
		found := number.FindAllString(line, -1)
		fits := len(found) > 0 && len(found) <= maxNumbers && len(line) <= maxLength && len(lines) < maxLines
		if !fits || slices.Contains(forms, formOf(line)) {
			continue
		}
		forms = append(forms, formOf(line))
		wanted := OutputLine{Texts: number.Split(line, -1)}
		for _, text := range found {
			wanted.Numbers = append(wanted.Numbers, numberOf(text))
		}
		lines = append(lines, wanted)
	}
	return lines
}

func numberOf(text string) (n Number) {
	whole, fraction, _ := strings.Cut(text, ".")
	n.Decimals = len(fraction)
	if len(whole) > 1 && whole[0] == '0' {
		n.Width = len(whole)
	}
	return n
}

// reprints has a call print a line in the expected form. Every number in it comes from the program's own values.
func reprints(s *statement) {
	const chance = 0.15
	call := s.node.Item(0)
	if stream := s.streamOf(call); stream != nil && s.node.Is("statement") {
		s.restream(call, stream, chance)
		return
	}
	list := call.Get("arguments")
	if !s.node.Is("statement") || !slices.Contains(s.language.Printers, call.Name()) || list == nil {
		return
	}
	values := printedValues(list)
	for rank, text := range s.printings(s.calling(call.Name()), values) {
		edits := analysis.Edits.Narrowed(edit(list.Start+1, list.End-1, text), s.File.Text)
		fresh := s.File.Text[call.Start:list.Start+1] + text + ")"
		s.offer(share(chance, 3*rank), "Change to "+rewrite.Quoted(fresh), edits)
	}
}

// prints adds a call that prints a missing line: after a loop or a branch, or as the last thing that a block does.
func prints(s *statement) {
	const chance = 0.06
	all, index := s.siblings(s.node)
	isLast := index == len(all)-1 || all[index+1].Is("return")
	if !s.isShort || !s.mayPrint() || s.node.Is(jumps...) || !isLast && !s.node.Is(compound...) {
		return
	}
	for rank, text := range s.printings(s.newPrint(), nil) {
		line := s.sentence(text)
		title := "Add " + rewrite.Quoted(line[0]) + " after " + kindOf(s.node)
		s.offer(share(chance, rank), title, s.insert(gap{s.node, true}, line))
	}
}

// otherwises gives a branch that only prints an "else", which prints a missing message or a space.
func otherwises(s *statement) {
	const messageChance, spaceChance = 0.04, 0.01
	if !s.node.Is("if") || hasElse(s.node) || !s.isListed(s.node) || !s.mayPrint() {
		return
	}
	write := s.newPrint()
	add := func(chance float64, text string) {
		line := s.sentence(text)
		title := fmt.Sprintf("Give %s an 'else' with %s", kindOf(s.node), rewrite.Quoted(line[0]))
		s.offer(chance, title, s.insert(gap{s.node, true}, s.headed("else", "", line)))
	}
	if s.message != "" {
		add(messageChance, write(OutputLine{Texts: []string{s.message}}))
	}
	// The space is printed as the branch prints its own text.
	for _, body := range bodiesOf(s.node) {
		list := body[0].Item(0).Get("arguments")
		if len(body) == 1 && list != nil && slices.Contains(s.language.Printers, body[0].Item(0).Name()) {
			arguments := []string{`" "`}
			for option := range list.All("keyword_argument") {
				arguments = append(arguments, option.Text())
			}
			add(spaceChance, s.File.Text[body[0].Start:list.Start+1]+strings.Join(arguments, ", ")+")")
		}
	}
}

// missingMessage returns the first expected line that was not printed, if it has words and no number.
func missingMessage(printed, expected string) string {
	const maxLength = 60
	for line := range strings.Lines(expected) {
		line = strings.TrimSpace(line)
		if strings.Contains(printed, line) {
			continue
		}
		if len(line) > maxLength || number.MatchString(line) || !strings.ContainsFunc(line, unicode.IsLetter) {
			break
		}
		return line
	}
	return ""
}

// mayPrint reports whether a new print could belong at the statement. Where nothing prints, a function should return.
func (s *statement) mayPrint() bool {
	function := s.node.Within("function")
	isUsed := func(name string) bool { return s.Count(name) > 0 }
	prints := slices.ContainsFunc(s.language.Printers, isUsed) || s.language.Stream != "" && isUsed(s.language.Stream)
	return len(s.language.Printers) > 0 && (prints || function == nil || function.Get("type").Text() == "void" || function.Name() == "main")
}

// calling returns what writes a line as a printer's arguments.
func (s *statement) calling(printer string) func(OutputLine) string {
	return func(line OutputLine) string { return s.language.Print(printer, line) }
}

// newPrint returns what writes a line as a whole statement, less its end.
func (s *statement) newPrint() func(OutputLine) string {
	if used := s.Root.Find(func(n *syntax.Node) bool { return s.streamOf(n) != nil }); used != nil {
		return s.inserting(s.streamOf(used))
	}
	printer := s.language.Printers[0]
	return func(line OutputLine) string {
		return s.language.PrinterPrefix + printer + "(" + s.language.Print(printer, line) + ")"
	}
}

// streamOf returns the stream of an expression that prints to it, or nil.
func (s *statement) streamOf(n *syntax.Node) *syntax.Node {
	name, given := n.Invocation()
	if !n.Is("binary") || name == "" || name != s.language.Stream {
		return nil
	}
	return given[0].Sibling(-1)
}

func (s *statement) inserting(stream *syntax.Node) func(OutputLine) string {
	return func(line OutputLine) string {
		return stream.Text() + s.language.Insert(stream.Text(), s.File.Text, line)
	}
}

// restream is reprints for a stream. What the program has not declared is taken for a manipulator.
func (s *statement) restream(printing, stream *syntax.Node, chance float64) {
	_, given := printing.Invocation()
	visible := s.File.Visible(printing.Span)
	isOwn := func(n *syntax.Node) bool { return n.Is("name") && visible[n.Text()].Name != "" }
	var values []string
	for _, item := range given {
		if item.Find(isOwn) != nil {
			values = append(values, item.Text())
		}
	}
	for rank, text := range s.printings(s.inserting(stream), values) {
		edits := analysis.Edits.Narrowed(edit(printing.Start, printing.End, text), s.File.Text)
		s.offer(share(chance, 3*rank), "Change to "+rewrite.Quoted(text), edits)
	}
}

// printings yields the code that would print each wanted line, with its rank among that line's.
func (s *statement) printings(write func(OutputLine) string, values []string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, line := range s.wanted {
			line.Numbers = slices.Clone(line.Numbers)
			for rank, choice := range s.choices(values, len(line.Numbers)) {
				for i, value := range choice {
					line.Numbers[i].Code = value
				}
				if !yield(rank, write(line)) {
					return
				}
			}
		}
	}
}

// printedValues returns the largest expressions with no string in them.
func printedValues(n *syntax.Node) (values []string) {
	if site.IsValue(n) && !n.Has("string") {
		return []string{n.Text()}
	}
	for _, child := range n.Items() {
		if !child.Is("keyword_argument") {
			values = append(values, printedValues(child)...)
		}
	}
	return values
}

// choices returns ways to fill so many places: with the values in their order, less one or with two variables more.
func (s *statement) choices(values []string, places int) (found [][]string) {
	const maxAdded, maxVariables, most = 2, 6, 80
	switch missing := places - len(values); {
	case missing == 0:
		return [][]string{values}
	case missing == -1:
		for i := range values {
			found = append(found, slices.Delete(slices.Clone(values), i, i+1))
		}
	case missing > 0 && missing <= maxAdded:
		variables := slices.DeleteFunc(slices.Clone(s.Variables), func(name string) bool { return !s.isNumber(s.node, name) })
		for _, name := range variables[:min(len(variables), maxVariables)] {
			for i := range len(values) + 1 {
				for _, choice := range s.choices(slices.Insert(slices.Clone(values), i, name), places) {
					if !slices.ContainsFunc(found, func(other []string) bool { return slices.Equal(other, choice) }) {
						found = append(found, choice)
					}
				}
			}
		}
	}
	return found[:min(len(found), most)]
}

// Formatted writes the line as the arguments of a function like C's printf.
func (l OutputLine) Formatted() string {
	var format, arguments string
	for i, n := range l.Numbers {
		format += strings.ReplaceAll(l.Texts[i], "%", "%%") + "%" + n.Conversion()
		arguments += ", " + n.Code
	}
	return strconv.Quote(format+strings.ReplaceAll(l.Texts[len(l.Numbers)], "%", "%%")+"\n") + arguments
}

// Conversion returns the letters that ask a format for the number, such as "02d".
func (n Number) Conversion() string {
	switch {
	case n.Decimals > 0:
		return fmt.Sprintf(".%df", n.Decimals)
	case n.Width > 0:
		return fmt.Sprintf("0%dd", n.Width)
	}
	return "d"
}
