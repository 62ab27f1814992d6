// Package crashes puts the facts of a crash into a beginner's words. It words each kind of crash in the same way for
// all languages, and a language adds rules for its runtime's other messages. It does not know how facts are found.
package crashes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/crash"
)

// Language is a language's part in explaining crashes.
type Language struct {
	// Rules are tried in order, before the shared ones.
	Rules []Rule
	// Types has plain words for the names of types, such as "a whole number".
	Types map[string]string
	// Null is how the language writes a reference to nothing.
	Null string
	// Misfit, if not empty, says why a read fails that is given the wrong kind of input.
	Misfit string
	// Headline, if not nil, takes the jargon out of the runtime's message.
	Headline func(message string) string
}

// Rule explains the crashes that match all of its Kind, Message, Callee and When. Any of those may be left out.
type Rule struct {
	Kind            crash.Kind
	Message, Callee string // regular expressions
	When            func(crash.Crash) bool

	// Code is the kind's name if it is empty.
	Code string
	// What says what happened, and Why its usual cause. Each is the first of its templates that can be filled in.
	// template.go lists the blanks. A rule applies only if a What can be.
	What, Why []string
}

// Words is a crash's explanation.
type Words struct {
	Code string
	// Headline is the runtime's own message, or a few words where it gave none.
	Headline string
	// Hint names no replacement text, and Text may.
	Hint, Text string
}

// Generic is the code of a crash that no rule explains.
const Generic = string(crash.Other)

// Explain words a crash.
func (l *Language) Explain(c crash.Crash) Words {
	w := Words{Code: Generic, Headline: cmp.Or(c.Message, headlines[c.Kind], "it crashed")}
	if l.Headline != nil {
		w.Headline = l.Headline(w.Headline)
	}
	for _, rule := range slices.Concat(l.Rules, shared) {
		groups, matches := rule.match(c)
		if !matches {
			continue
		}
		b := blanks{c, l, groups}
		what := b.first(rule.What)
		if what == "" {
			continue
		}
		w.Code = rule.code()
		// A read that failed is a likelier cause than the usual one.
		w.Hint = sentences(what, cmp.Or(l.failedRead(c), b.first(rule.Why)))
		w.Text = w.Hint
		if c.Similar != "" {
			w.Text = sentences(what, "Did you mean '"+c.Similar+"'?")
		}
		break
	}
	return w
}

var headlines = map[crash.Kind]string{
	crash.EndlessLoop:  "the loop did not end",
	crash.StillRunning: "it was still running",
}

// Codes returns every code that Explain can give.
func (l *Language) Codes() []string {
	codes := []string{Generic}
	for _, rule := range slices.Concat(l.Rules, shared) {
		codes = append(codes, rule.code())
	}
	return slices.Compact(slices.Sorted(slices.Values(codes)))
}

func (r Rule) code() string { return cmp.Or(r.Code, string(r.Kind)) }

// match returns the groups of the message. Patterns are compiled only here, since most runs explain no crash.
func (r Rule) match(c crash.Crash) (groups []string, matches bool) {
	isOtherKind := r.Kind != "" && r.Kind != c.Kind
	if isOtherKind || r.When != nil && !r.When(c) || !regexp.MustCompile(r.Callee).MatchString(c.Callee) {
		return nil, false
	}
	groups = regexp.MustCompile(r.Message).FindStringSubmatch(c.Message)
	return groups, groups != nil
}

func sentences(first, second string) string { return strings.TrimSpace(first + " " + second) }

// Say lists a rule's templates, best first.
func Say(templates ...string) []string { return templates }
