package checks

import (
	"slices"
	"strings"

	"darn/engines/internal/common/feature"
)

// This file reads the classes of a language in which assigning to an attribute makes it.

// ClassOf returns the class of which a function is a method, or nil.
func ClassOf(function *node) *node {
	if class := ScopeOf(function); function.Is("function") && class.Is("class") {
		return class
	}
	return nil
}

// Members returns the names that a class gives its objects, each where it is defined, with those of the bases that
// are in the same file. It reports whether those are all that there can be.
func Members(class *node) (members []*node, complete bool) {
	complete = !class.Parent.Is("decorated_definition")
	for n := range class.Get("body").All("name") {
		isOwn := ScopeOf(n) == class && !isLabel(n) && binds(n)
		if isOwn || isLabel(n) && n.Parent.Get("object").Text() == "self" && isStored(n.Parent) {
			members = append(members, n)
		}
		if oneOf(n.Text(), "__getattr__", "__getattribute__", "__new__", "__dict__", "__slots__", "setattr") {
			complete = false
		}
	}
	for _, written := range class.Get("superclasses").Items() {
		base := baseClass(class, written)
		if base == nil {
			complete = complete && written.Text() == "object"
			continue
		}
		inherited, all := Members(base)
		members = append(members, inherited...)
		complete = complete && all
	}
	return members, complete
}

// classMembers is what Members returns.
type classMembers struct {
	names    []*node
	complete bool
}

// membersOf is Members, worked out once for each class. Anything but a class has none.
func (p *Pass) membersOf(class *node) (members []*node, complete bool) {
	known, ok := p.classes[class]
	if !ok && class.Is("class") {
		known.names, known.complete = Members(class)
		p.classes[class] = known
	}
	return known.names, known.complete
}

// isStoredAnywhere reports whether the text seems to assign to an attribute of a name, on whatever object.
func (p *Pass) isStoredAnywhere(name string) bool {
	return p.hasText("."+name+" =") || p.hasText("."+name+"=")
}

// baseClass returns the class above another that has the name of one of its bases.
func baseClass(class, name *node) *node {
	for other := class.Sibling(-1); other != nil; other = other.Sibling(-1) {
		if other.Is("class") && other.Name() == name.Text() {
			return other
		}
	}
	return nil
}

// isStored reports whether an attribute is given a value that does not build on its old one.
func isStored(attribute *node) bool {
	builds := attribute.Parent.Is("assign") && attribute.Parent.Operator() != nil && !attribute.Parent.Does("=")
	return binds(attribute) && !builds
}

// definition returns the function or class that a name surely refers to, or nil.
func (p *Pass) definition(name *node) *node {
	v := p.variables[name]
	if v == nil || len(v.writes) != 1 || !v.writes[0].Parent.Is("function", "class") {
		return nil
	}
	if defined := v.writes[0].Parent; !defined.Parent.Is("decorated_definition") {
		return defined
	}
	return nil
}

// classOfObject returns the class of 'self', or of a variable that only ever holds a new object of one class.
func (p *Pass) classOfObject(object *node) *node {
	if v := p.variables[object]; v != nil && object.Text() == "self" && len(v.writes) == 1 {
		return ClassOf(v.scope)
	}
	if value := p.onlyValue(object); value != nil {
		object = value
	}
	if class := p.definition(object.Get("function")); object.Is("call") && class.Is("class") {
		return class
	}
	return nil
}

// method returns the one function that a class has under a name, if it is not decorated.
func (p *Pass) method(class *node, name string) *node {
	members, _ := p.membersOf(class)
	members = slices.DeleteFunc(slices.Clone(members), func(member *node) bool { return member.Text() != name })
	notPlain := func(member *node) bool {
		return !member.Parent.Is("function") || member.Parent.Parent.Is("decorated_definition")
	}
	twice := len(members) > 1 && ScopeOf(members[0]) == ScopeOf(members[1])
	if len(members) == 0 || twice || slices.ContainsFunc(members, notPlain) {
		return nil
	}
	return members[0].Parent
}

// Closest returns the word of which another is most likely a misspelling, or "". Capitals and underscores count for
// little. Beyond those, a short word may have one slip and a long one two.
func Closest(word string, known []string) (closest string) {
	plain := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	a := plain(word)
	fewest := float32(3)
	for _, other := range known {
		b := plain(other)
		longer, shorter := max(len(a), len(b)), min(len(a), len(b))
		if other == word || shorter == 0 || longer-shorter > 2 {
			continue
		}
		slips := (1 - feature.Similarity(a, b)) * float32(longer)
		allowed := float32(0.5)
		switch {
		case strings.TrimRightFunc(a, isDigit) == strings.TrimRightFunc(b, isDigit) && len(a) == len(b):
			// "num1" and "num2" are two things.
		case len(a) == len(b) && a[1:] == b[1:], extremes.Replace(a) == b, isSuffixed(word) && isSuffixed(other):
			// So are "height" and "weight", "minimum" and "maximum", and "side_a" and "side_b".
		case shorter >= 6 && a[0] == b[0], shorter >= 5 && sameLetters(a, b):
			allowed = 2.5
		case longer >= 5, longer >= 3 && (a[0] == b[0] || sameLetters(a, b)):
			allowed = 1.5
		}
		if slips < allowed && slips < fewest-0.5 {
			fewest = slips
			closest = other
		}
	}
	return closest
}

var extremes = strings.NewReplacer("min", "max", "max", "min")

func isSuffixed(name string) bool {
	return len(name) > 2 && name[len(name)-2] == '_' && name[len(name)-1] != '_'
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
