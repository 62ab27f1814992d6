package checks

import "slices"

var wrongArguments = check{
	code: "wrong-arguments", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		all := arguments(n)
		if sorting := s.library(n, "sorted"); sorting || method(n, "sort") {
			for i, a := range all {
				if keyword := a.Get("name"); a.Is("keyword_argument") && keyword.Text() == "reversed" {
					return found(keyword, "The option of '%s' is called 'reverse'.", n.Name()).patch(replace(keyword, "reverse"))
				}
				if a.Is("lambda") && (sorting && i == 1 || !sorting && i == 0) {
					return found(a, "'%s' takes its function only by the name 'key'.", n.Name()).patch(before(a, "key="))
				}
			}
		}
		if s.typeOf(receiver(n)) != "list" || slices.ContainsFunc(all, func(a *node) bool { return a.Is("list_splat", "keyword_argument") }) {
			return nil
		}
		if method(n, "append") && len(all) > 1 {
			return found(n, "'append' takes one item.").patch(wrap(n.Get("arguments"), "(", ")")...)
		}
		if method(n, "insert") && len(all) == 1 {
			return found(n, "'insert' takes a position before the item.").patch(replace(n.Get("function").Get("name"), "append"))
		}
		return nil
	},
	python: []string{
		"a.sort(«→key=»lambda v: -v)", "a = sorted(a, «reversed→reverse»=True)",
		"b = []\nb.append«→(»(n, i)«→)»", "b = []\nb.«insert→append»(n)", "a.insert(n)",
	},
}
