package cpp

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/languages/c"
)

// checkTraits are C's, with references, classes and the library's containers.
var checkTraits = func() *checks.Language {
	l := *c.Language.Checks
	l.Title = "C++"
	l.Examples = func(all checks.Examples) []string { return slices.Concat(all.Braces, all.C, all.Cpp) }
	l.FieldPrefix = "this->"
	l.References = true
	l.Overloads = true
	l.InputStream = "cin"
	l.Measured = measured
	l.GetsItem = getsItem
	l.ItemType = itemType
	l.IsContainer = containerType.MatchString
	l.TerminatedType = "string"
	return &l
}()

// measured returns x from x.size() or x.length(), if that is a string or a sequence. A map has keys, and no places.
func measured(p *checks.Pass, n *syntax.Node) *syntax.Node {
	sequence := checks.Receiver(n)
	if checks.CallsMethod(n, "size", "length") && len(checks.Arguments(n)) == 0 && itemType(p.TypeOf(sequence)) != "" {
		return sequence
	}
	return nil
}

func getsItem(p *checks.Pass, n *syntax.Node) bool {
	return checks.CallsMethod(n, "at") && itemType(p.TypeOf(checks.Receiver(n))) != ""
}

var (
	sequenceType  = regexp.MustCompile(`^(?:vector|deque)<(.+)>$|^array<(.+),[^,]+>$`)
	containerType = regexp.MustCompile(
		`^(?:string|(?:vector|deque|array|list|stack|(?:priority_)?queue|(?:unordered_)?(?:multi)?(?:map|set))<.+>)$`)
)

// itemType returns the type that a string or a sequence holds, as it was written.
func itemType(sequence string) string {
	if sequence == "string" {
		return "char"
	}
	match := sequenceType.FindStringSubmatch(sequence)
	if match == nil {
		return ""
	}
	return strings.Join(match[1:], "")
}
