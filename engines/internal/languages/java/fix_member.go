package java

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
)

// known returns those of the compiler's names that are of a kind and have a name. An empty name stands for any.
func (s *site) known(kind, name string) (found []compiler.Declared) {
	for _, d := range s.Error.Known {
		if d.Kind == kind && (name == "" || d.Name == name) {
			found = append(found, d)
		}
	}
	return found
}

// hasMethod reports whether the compiler knows a method that takes so many arguments.
func (s *site) hasMethod(name string, arguments int) bool {
	return slices.ContainsFunc(s.known("method", name), func(d compiler.Declared) bool {
		return len(d.Parameters) == arguments
	})
}

// nearest returns the candidates of which a word is most probably a misspelling, and how sure that is of each.
func nearest(word string, candidates []string) (best []string, confidence float64) {
	const least = 0.66
	plain := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	stem := func(name string) string { return strings.TrimRight(name, "0123456789XYZ") }
	highest := float32(least)
	for _, other := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		similarity := feature.Similarity(plain(word), plain(other))
		// The last digit or letter tells two such names apart on purpose, as in num1 and num2.
		isSibling := similarity < 1 && stem(word) == stem(other)
		switch {
		case other == word || isSibling || similarity < highest || opposed(word, other):
		case similarity > highest:
			best = []string{other}
			highest = similarity
		default:
			best = append(best, other)
		}
	}
	switch {
	case len(best) > 1:
		return best, probable / float64(len(best))
	case highest >= 0.8:
		return best, certain
	}
	return best, probable
}

// opposed reports whether two names look alike and mean opposite things, as getName and setName do.
func opposed(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	swapped := strings.NewReplacer("get", "set", "set", "get", "min", "max", "max", "min").Replace(a)
	return swapped != a && swapped == b
}

// respell offers the candidates that are nearest to a name.
func respell(name *node, candidates []string, problem string) (found suggestions) {
	best, confidence := nearest(name.Text(), candidates)
	for _, other := range best {
		why := because("%s | It is probably a misspelling of '%s'.", problem, other)
		if strings.EqualFold(other, name.Text()) {
			why = because("%s Capital letters matter. | It is written '%s'.", problem, other)
		}
		found = append(found, why.rewrite(confidence, name, other)...)
	}
	return found
}

// namesLike returns the compiler's names that could be used as an expression is: called with its arguments, or read.
func (s *site) namesLike(use *node) (names []string) {
	for _, d := range s.Error.Known {
		varargs := len(d.Parameters) > 0 && strings.HasSuffix(d.Parameters[len(d.Parameters)-1], "[]")
		fits := len(d.Parameters) == len(checks.Arguments(use)) || varargs
		if use.Is("call") && d.Kind == "method" && fits || !use.Is("call") && d.Kind == "variable" {
			names = append(names, d.Name)
		}
	}
	return names
}

// synonyms lists, for a method of another class or language, what Java's classes have in its place.
var synonyms = map[string]string{
	"append": "add", "push": "add", "insert": "add", "add": "put append", "put": "add", "set": "put setCharAt",
	"delete": "remove", "erase": "remove", "push_back": "add", "empty": "isEmpty", "find": "indexOf",
	"index": "indexOf", "has": "contains containsKey", "includes": "contains", "contains": "containsKey",
	"keys": "keySet", "items": "entrySet", "upper": "toUpperCase", "lower": "toLowerCase", "toUpper": "toUpperCase",
	"toLower": "toLowerCase", "substr": "substring", "slice": "substring", "get": "charAt", "at": "charAt get",
	"charAt": "get", "nextString": "nextLine", "nextStr": "nextLine", "readLine": "nextLine", "readInt": "nextInt",
	"nextInteger": "nextInt", "nextBool": "nextBoolean", "parseInteger": "parseInt", "parse": "parseInt parseDouble",
	"power": "pow", "squareRoot": "sqrt", "rand": "random", "randint": "nextInt", "writeLine": "println",
	"printLine": "println", "printline": "println", "top": "peek", "MAX": "MAX_VALUE", "MIN": "MIN_VALUE",
}

// members mends an unknown name after a dot, from the members that the object really has.
func members(s *site) suggestions {
	name, use := s.use()
	object := use.Get("object")
	if object == nil || len(s.Error.Known) == 0 || strings.HasPrefix(s.Error.Message, "package ") {
		return nil
	}
	class := cmp.Or(rawType(s.ownerType()), object.Text())
	if found := s.measure(name, use, class); found != nil {
		return found
	}
	if strings.HasSuffix(class, "[]") {
		return s.arrayMember(name, use)
	}
	word, arguments := name.Text(), len(checks.Arguments(use))
	problem := phrase("%s has no field called %s.", class, name)
	if use.Is("call") {
		problem = phrase("%s has no method called %s.", class, name)
	}
	switch {
	case !use.Is("call") && s.hasMethod(word, 0):
		return missingParentheses(name)
	case use.Is("call") && arguments == 0 && s.known("variable", word) != nil && !s.hasMethod(getterOf(s, word), 0):
		return needlessParentheses(name, use)
	case class == "Scanner" && oneOf(word, "nextChar nextCharacter"):
		why := because("%s | Read a word, and take its first character.", problem)
		return why.rewrite(certain, use, object.Text()+".next().charAt(0)")
	case object.Text() == "System" && strings.HasPrefix(word, "print"):
		return because("%s | It belongs to 'System.out'.", problem).rewrite(certain, name, "out."+word)
	case arguments == 0 && assignmentTo(use) == nil && s.hasMethod(getterOf(s, word), 0):
		getter := getterOf(s, word) + "()"
		why := because("%s | '%s' gives that value.", problem, getter)
		return why.offer(likely, phrase("Use '%s'", getter), between(name.Start, use.End, getter))
	}
	candidates := s.namesLike(use)
	for other := range strings.FieldsSeq(synonyms[word]) {
		if slices.Contains(candidates, other) {
			return because("%s | Its name for that is '%s'.", problem, other).rewrite(likely, name, other)
		}
	}
	if found := respell(name, candidates, problem); found != nil {
		return found
	}
	if other := sharingStart(word, candidates); other != "" {
		return because("%s | It has '%s'.", problem, other).rewrite(probable, name, other)
	}
	member := s.root.Find(func(n *node) bool { return n.Is("function", fieldKind) && n.Name() == word })
	if owner := member.Within("class").Name(); owner != "" && owner != class {
		return because("%s is known here only as %s, and %s belongs to %s.", object, aOrAn(class), name, owner).noFix()
	}
	return because("%s", problem).noFix()
}

// sharingStart returns the one candidate that a word is the start of, or that starts the word, or else "".
func sharingStart(word string, candidates []string) string {
	const shortest = 4
	found := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(candidates))), func(other string) bool {
		shares := strings.HasPrefix(other, word) || strings.HasPrefix(word, other)
		return !shares || other == word || min(len(word), len(other)) < shortest
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// ownerType returns the type in which the compiler looked for a member.
func (s *site) ownerType() string {
	message := withoutPackages(s.Error.Message)
	_, location, _ := strings.Cut(message, "; location: ")
	return location[strings.LastIndex(rawType(location), " ")+1:]
}

func getterOf(s *site, field string) string {
	if is := "is" + capitalised(field); s.hasMethod(is, 0) {
		return is
	}
	return "get" + capitalised(field)
}

func missingParentheses(name *node) suggestions {
	why := because("%s is a method, and is not being called. | A call has '()', even with nothing to pass.", name)
	return why.rewrite(certain, name, name.Text()+"()")
}

func needlessParentheses(name, call *node) suggestions {
	why := because("%s is a variable and not a method, so it cannot be called. | Leave out the '()'.", name)
	return why.offer(likely, phrase("Remove the '()' after %s", name), between(name.End, call.End, ""))
}

// measure mends the mixing up of length, length() and size().
func (s *site) measure(name, use *node, class string) suggestions {
	words := strings.Fields("length size len count")
	near, _ := nearest(name.Text(), words[:2])
	if !slices.Contains(words, strings.ToLower(name.Text())) && near == nil || len(checks.Arguments(use)) > 0 {
		return nil
	}
	var right string
	switch {
	case strings.HasSuffix(class, "[]"):
		right = "length"
	case s.hasMethod("length", 0):
		right = "length()"
	case s.hasMethod("size", 0):
		right = "size()"
	default:
		return nil
	}
	written := s.File.Text[name.Start:use.End]
	why := because("%s is %s, which has no %s. | An array has 'length', a String 'length()' and a list 'size()'.",
		use.Get("object"), aOrAn(strings.Replace(class, "[]", " array", 1)), quote(written))
	return why.offer(certain, phrase("Change %s to '%s'", quote(written), right), between(name.Start, use.End, right))
}

// arrayMember mends a list's or a string's method that is called on an array.
func (s *site) arrayMember(name, use *node) suggestions {
	array, arguments := use.Get("object"), checks.Arguments(use)
	problem := phrase("%s is an array, which has no %s.", array, name)
	brackets := because("%s | Its items are reached with square brackets.", problem)
	switch {
	case oneOf(name.Text(), "get charAt") && len(arguments) == 1:
		return brackets.rewrite(certain, use, array.Text()+"["+arguments[0].Text()+"]")
	case name.Text() == "set" && len(arguments) == 2:
		return brackets.rewrite(certain, use, array.Text()+"["+arguments[0].Text()+"] = "+arguments[1].Text())
	case name.Text() == "sort" && len(arguments) == 0:
		call := "Arrays.sort(" + array.Text() + ")"
		changes := append(s.importing("java.util", "Arrays"), replace(use, call))
		return because("%s | 'Arrays.sort' sorts one.", problem).offer(certain, "Use "+quote(call), changes...)
	case oneOf(name.Text(), "add append push remove"):
		return because("%s Its length is fixed. | Store into an item, or use an ArrayList.", problem).noFix()
	}
	return because("%s", problem).noFix()
}

// accessors reaches a private field through its getter or setter.
func accessors(s *site) suggestions {
	name, use := s.use()
	class := s.said[1]
	problem := phrase("'%s' is private, so only the code in %s can use it.", s.said[0], class)
	if !use.Is("member", "name") {
		return because("%s", problem).noFix()
	}
	prefix := s.File.Text[use.Start:name.Start]
	getter, setter := getterOf(s, name.Text()), "set"+capitalised(name.Text())
	change := use.Outer()
	switch writes := assignmentTo(use) != nil || change.Is("update"); {
	case writes && s.hasMethod(setter, 1):
		why := because("%s | '%s' changes it.", problem, setter)
		return why.rewrite(certain, change, prefix+setter+"("+newValue(change, prefix+getter+"()")+")")
	case writes:
		return because("%s | Give %s a method that changes it, and call that.", problem, class).noFix()
	case s.hasMethod(name.Text(), 0):
		return missingParentheses(name)
	case s.hasMethod(getter, 0):
		return because("%s | '%s()' gives its value.", problem, getter).rewrite(certain, name, getter+"()")
	}
	for method := range s.classNamed(class).All("function") {
		body := method.Get("body")
		returnsField := len(body.Items()) == 1 && body.Item(0).Is("return") && !body.Has("call", "binary") &&
			body.Item(0).Item(0).Name() == name.Text()
		if returnsField && s.hasMethod(method.Name(), 0) {
			call := method.Name() + "()"
			return because("%s | '%s' gives its value.", problem, call).rewrite(certain, name, call)
		}
	}
	return because("%s | Give %s a method that returns it, and call that.", problem, class).noFix()
}
