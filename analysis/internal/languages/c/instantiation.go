package c

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/toolchain"
)

// This file finds the user's own line behind an error in a template of C++. gcc lists the calls that led there before
// the error, and clang after it. Both list the innermost first.

var (
	// gccContext opens what gcc says of one function or template, and gccCall is one of the calls that led to it.
	gccContext = regexp.MustCompile(`^\S.*?: (?:At global scope:|` +
		`In (?:(?:instantiation|substitution) of '(.*)':|\w.*:))$`)
	gccCall   = regexp.MustCompile(`^(.+?):(\d+):(?:(\d+):)?   (?:recursively )?(?:required |in )[^']*(?:'(.*)')?`)
	clangCall = regexp.MustCompile(`^(?:in instantiation of|while substituting|while checking|in implicit|` +
		`in defaulted|during template argument)[^']*(?:'([^']*)')?`)
	inLibrary = regexp.MustCompile(`[/\\]include[/\\](?:.*[/\\])?c\+\+[/\\]`)
)

// requiredBy opens the first note of an error that was moved to the user's call. The template's name follows.
const requiredBy = "required by '"

func wasMoved(e toolchain.Error) bool {
	return len(e.Notes) > 0 && strings.HasPrefix(e.Notes[0].Message, requiredBy)
}

// call is a place that made the compiler instantiate a template.
type call struct {
	place
	callee string // the template, if the compiler says
}

// trail holds the calls that gcc has listed for the errors which follow.
type trail struct {
	calls  []call
	inside string // the template that the next call leads to
}

// follow reads a line of the list, and reports whether it is one.
func (t *trail) follow(line string) bool {
	if match := gccCall.FindStringSubmatch(line); match != nil {
		t.calls = append(t.calls, call{place{match[1], number(match[2]), number(match[3])}, t.inside})
		t.inside = match[4]
		return true
	}
	if match := gccContext.FindStringSubmatch(line); match != nil {
		*t = trail{inside: match[1]}
		return true
	}
	return false
}

// callsIn returns the calls in clang's notes, given the lines that follow an error.
func callsIn(lines []string) (calls []call) {
	for _, line := range lines {
		note := diagnostic.FindStringSubmatch(line)
		if note == nil {
			continue
		}
		if note[4] != "note" {
			break
		}
		if match := clangCall.FindStringSubmatch(note[5]); match != nil {
			calls = append(calls, call{place{note[1], number(note[2]), number(note[3])}, match[1]})
		}
	}
	return calls
}

// blame moves an error of another file to the user's call that led to it, if there is one. It reports false for an
// error of a template that only adds to an earlier one.
func (r *outputReader) blame(e *toolchain.Error, at place, following []string) (_ place, isNew bool) {
	caller, found := r.usersCall(at.file, following)
	source := r.indexOf(caller.file)
	if !found || source < 0 {
		if !inLibrary.MatchString(at.file) {
			return at, true
		}
		r.doubtful = true // it may be the next source's
		if found {
			at = caller.place
			r.includedAt = r.lineThatIncludes(at.file)
		}
		return at, len(r.findings[r.source].errors) == 0
	}
	r.switchTo(source)
	r.trail = trail{calls: []call{caller}} // for the errors that follow with no list of their own
	lines := r.lines[source]
	if caller.callee != "" {
		offset := toolchain.Offset(lines, caller.line, caller.column)
		e.Notes = []toolchain.Note{{At: offset, Message: requiredBy + caller.callee + "'"}}
	}
	onTheLine := func(other toolchain.Error) bool { return lines.At(other.At) == caller.line-1 }
	return caller.place, !slices.ContainsFunc(r.findings[source].errors, onTheLine)
}

// putInPlace moves each error of a template up among those of its line. Compilers report them at the end of the file.
func putInPlace(errs []toolchain.Error) {
	for i, e := range errs {
		if !wasMoved(e) {
			continue
		}
		isLater := func(other toolchain.Error) bool { return other.At > e.At }
		if first := slices.IndexFunc(errs[:i], isLater); first >= 0 {
			copy(errs[first+1:], errs[first:i])
			errs[first] = e
		}
	}
}

// lineThatIncludes returns the source's line that names a header, or else the last that led to any.
func (r *outputReader) lineThatIncludes(header string) int {
	lines := r.lines[r.source]
	for i := range lines.Count() {
		if strings.Contains(lines.Text(i), filepath.Base(header)+`"`) {
			return i + 1
		}
	}
	return r.includedAt
}

// usersCall returns the innermost call that is in a source, or else in a header of the user's.
func (r *outputReader) usersCall(file string, following []string) (call, bool) {
	calls := slices.Concat(r.trail.calls, callsIn(following))
	i := slices.IndexFunc(calls, func(c call) bool { return r.indexOf(c.file) >= 0 })
	if i < 0 && inLibrary.MatchString(file) {
		i = slices.IndexFunc(calls, func(c call) bool { return !inLibrary.MatchString(c.file) })
	}
	if i < 0 {
		return call{}, false
	}
	return calls[i], true
}

// givesReasons reports whether a note of gcc's announces an error that is only the reason for the last one.
func givesReasons(note string) bool {
	return strings.HasSuffix(note, "substitution failed:") || strings.HasSuffix(note, "ill-formed:")
}
