// Package probe finds the values at a crash without a debugger. A language writes probes into a copy of the program
// and lists them in a Plan. The copy is run, and prints a Record of what they last saw. This package knows nothing
// of how a language writes a probe.
package probe

import (
	"strings"

	"darn/analysis/crash"
	"darn/analysis/syntax"
)

// Plan lists the probes of one program. The probes refer to sites and watches by their indexes here.
type Plan struct {
	Sites   []Site
	Watches []Watch
}

// Site is a statement, or a clause of a loop's header.
type Site struct {
	crash.Frame
	// Callee is the outermost library function that it calls, if any.
	Callee string
	// Throws says that it throws an exception.
	Throws bool
	// Resized names a collection that a loop around it goes through, and also adds to or removes from.
	Resized string
}

// Role says how a statement uses a value.
type Role uint8

// The roles.
const (
	Plain        Role = iota
	Dereferenced      // it is followed as a pointer or a reference, or indexed
	Index             // into the watch that its Of names
	Divisor
	Taken // the watch's Method needs it to have an item
)

// Watch is a part of a statement whose value is recorded.
type Watch struct {
	Name    string
	Site    int
	Start   int // in its file's text
	Role    Role
	Of      int
	Method  string
	Literal bool // its text is its value, so it is not worth listing
}

// AddSite lists the statement or clause at a node, and returns its index.
func (p *Plan) AddSite(path string, n *syntax.Node) int {
	frame := crash.Frame{Path: path, Line: n.Line(), Function: n.Within("function").Name()}
	p.Sites = append(p.Sites, Site{Frame: frame})
	return len(p.Sites) - 1
}

// AddWatch lists a part of a site, and returns its index.
func (p *Plan) AddWatch(site int, n *syntax.Node, role Role) int {
	p.Watches = append(p.Watches, Watch{
		Name: syntax.Format(n.Inner().Tokens()), Site: site, Start: n.Start, Role: role,
		Literal: n.Inner().Is("number", "string", "char"),
	})
	return len(p.Watches) - 1
}

// AddIndex lists the index into the sequence that another watch holds.
func (p *Plan) AddIndex(site int, n *syntax.Node, sequence int) int {
	watch := p.AddWatch(site, n, Index)
	p.Watches[watch].Of = sequence
	return watch
}

// Rewrite returns a node's text, with each of its children replaced by what render makes of it.
func Rewrite(n *syntax.Node, render func(child *syntax.Node) string) string {
	var out strings.Builder
	text, at := n.Text(), 0
	for _, child := range n.Children {
		out.WriteString(text[at : child.Start-n.Start])
		out.WriteString(render(child))
		at = child.End - n.Start
	}
	out.WriteString(text[at:])
	return out.String()
}

// Collapse folds each run of frames at one place into its first, as recursion leaves them.
func Collapse(frames []crash.Frame) (folded []crash.Frame) {
	for _, frame := range frames {
		last := len(folded) - 1
		if last >= 0 && SamePlace(folded[last], frame) {
			folded[last].Repeats += 1 + frame.Repeats
		} else {
			folded = append(folded, frame)
		}
	}
	return folded
}

// SamePlace reports whether two frames are on one line of one file.
func SamePlace(a, b crash.Frame) bool { return a.Path == b.Path && a.Line == b.Line }

// FromRecursion drops the innermost frames, where the stack only happened to run out, up to the first that recurs.
func FromRecursion(frames []crash.Frame) (rest []crash.Frame, recurs bool) {
	const often = 10
	for i, frame := range frames {
		count := 0
		for _, other := range frames[i:] {
			if SamePlace(frame, other) {
				count += 1 + other.Repeats
			}
		}
		if count >= often {
			return frames[i:], true
		}
	}
	return frames, false
}
