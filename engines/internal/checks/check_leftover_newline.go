package checks

import (
	"slices"
	"strings"

	"darn/analysis"
)

// A nextLine whose result is split, trimmed or dropped may be meant to take the rest of the line.
var leftoverNewline = check{
	code: "leftover-newline",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		if p.traits.InputStream != "" {
			return p.getlineAfterArrows(n)
		}
		scanner := p.variables[Receiver(n)]
		if !CallsMethod(n, "nextLine") || scanner == nil || p.TypeOf(Receiver(n)) != "Scanner" {
			return nil
		}
		line := p.variables[assignedTo(n)]
		if line == nil || len(line.writes) > 1 || len(line.mentions) == len(line.writes) {
			return nil
		}
		statement := n.Within("statement", "declaration")
		earlier := inside(scanner.mentions, analysis.Span{End: n.Start})
		if statement == nil || len(earlier) == 0 {
			return nil
		}
		previous := earlier[len(earlier)-1]
		followsNumber := CallsMethod(previous.Parent, "nextInt", "nextDouble", "nextLong")
		if !followsNumber || previous.Within("block") != statement.Parent {
			return nil
		}
		return found(n, "This reads the empty rest of the line on which the number was typed.").
			patch(p.insertBefore(statement, n.Text()+";")).titled("Skip the rest of that line first")
	},
	examples: Examples{
		Cpp: []string{
			`cin >> n; cout << "Name? "; getline(cin«→ >> ws», text); cout << text;`,
			`std::cin >> n; for (i = 0; i < n; i++) { std::getline(std::cin«→ >> std::ws», text); cout << text; }`,
			`for (i = 0; i < n; i++) { getline(cin«→ >> ws», text); cin >> j; cout << text; }`,
			`cin >> n; cin.ignore(); getline(cin, text); cout << text;`,
			`cin >> n; getline(cin, text); getline(cin, text); cout << text;`,
			`string word; cin >> word; getline(cin, text); cout << text;`,
			`if (n) cin >> j; else getline(cin, text); cout << text;`,
		},
		Java: []string{
			`n = in.nextInt(); «→in.nextLine(); »String name = in.nextLine(); s = name;`,
			`n = in.nextInt(); String unused = in.nextLine();`,
		},
	},
}

// getlineAfterArrows finds a getline whose stream was last read with ">>". One straight after a word may be meant to
// take the rest of a command.
func (p *Pass) getlineAfterArrows(call *node) *Finding {
	stream, line := Argument(call, 0), Argument(call, 1)
	if call.Name() != "getline" || len(Arguments(call)) != 2 || stream.Is("binary") || !p.isInput(stream) {
		return nil
	}
	previous := p.previousRead(call)
	if !previous.Is("binary") || previous.Get("right").Name() == "ws" || !p.isUsedAfter(line, call) {
		return nil
	}
	isAdjacent := previous.Within("statement").Sibling(1) == call.Parent
	if kind := p.TypeOf(previous.Get("right")); isAdjacent && (!isNumeric(kind) || kind == "char") {
		return nil
	}
	const message = "'>>' on line %d leaves the end of its line unread, so this reads only that, and not the next line."
	skip := " >> " + strings.TrimSuffix(stream.Text(), p.traits.InputStream) + "ws"
	return found(call, message, previous.Line()+1).patch(after(stream, skip))
}

// previousRead returns the last thing that may take input before a call: in the text, or else in a loop's last turn.
func (p *Pass) previousRead(call *node) *node {
	var reads []*node
	for n := range call.Within("function").All("call", "binary") {
		isWholeRead := n.Is("binary") && p.isInput(n) && !n.Outer().Does(">>")
		if isWholeRead || n.Is("call") && p.mayRead(n) {
			reads = append(reads, n)
		}
	}
	// What runs in another branch, or in one that leaves, does not come before the call.
	leadsTo := func(read *node) bool {
		branch := read.Within("if", "case_statement")
		if branch == nil || branch.Get("condition").Holds(read) {
			return true
		}
		return branch.Get("consequence").Holds(read) && branch.Get("consequence").Holds(call) ||
			branch.Get("alternative").Holds(read) && branch.Get("alternative").Holds(call) ||
			branch.Is("case_statement") && branch.Holds(call)
	}
	isElsewhere := func(read *node) bool {
		choice := read.Within("if", "switch_statement")
		return !leadsTo(read) && choice.Holds(call)
	}
	reads = slices.DeleteFunc(reads, isElsewhere)
	at := slices.Index(reads, call)
	loop := call.Within(loops...)
	if at > 0 && leadsTo(reads[at-1]) && (reads[at-1].Is("binary") || loop == nil || loop.Holds(reads[at-1])) {
		return reads[at-1]
	}
	inLoop := slices.DeleteFunc(reads, func(read *node) bool { return !loop.Holds(read) })
	if len(inLoop) > 1 && inLoop[0] == call && leadsTo(inLoop[len(inLoop)-1]) {
		return inLoop[len(inLoop)-1]
	}
	return nil
}

// mayRead reports whether a call may take input. Any that is not known to be the library's may.
func (p *Pass) mayRead(call *node) bool {
	switch {
	case p.isInput(Receiver(call)):
		return !oneOf(call.Name(), "clear", "fail", "eof", "good", "tie")
	case p.isInput(Argument(call, 0)), oneOf(call.Name(), "getchar", "scanf", "fgets", "gets"):
		return true
	}
	isLibrarys := slices.Contains(p.Language.Library, call.Name()) || p.isContainer(p.TypeOf(Receiver(call)))
	return !isLibrarys
}

// isUsedAfter reports whether what a call reads into is looked at before it is read into again.
func (p *Pass) isUsedAfter(line, call *node) bool {
	v := p.local(line)
	if v == nil {
		return true
	}
	later := inside(v.mentions, analysis.Span{Start: call.End, End: len(p.Text)})
	if len(later) == 0 || p.isTyped(later[0]) {
		return false
	}
	return !receives(later[0], "empty") // the program expects an empty line, and deals with it
}
