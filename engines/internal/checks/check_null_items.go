package checks

import (
	"fmt"
	"slices"
)

var nullItems = check{
	code: "null-items",
	at:   []string{"declaration"},
	look: func(p *Pass, n *node) *Finding {
		name, value := assignment(n)
		v := p.local(name)
		isEmptyArray := value.Is("array_creation_expression") && len(value.Children) == 2
		if v == nil || !isEmptyArray || !value.Get("type").Is("type_identifier") || !n.Parent.Is("block") {
			return nil
		}
		var use *node
		for _, mention := range v.mentions[1:] {
			item := mention.Parent
			switch {
			case p.measured(item) == mention:
			case isLoopedOver(mention):
				item = item.Get("left")
				if p.variables[item].anyMention(func(m *node) bool { return m != item && !isDereferenced(m) }) {
					return nil
				}
				if use == nil && p.variables[item].anyMention(isDereferenced) {
					use = mention
				}
			case !item.Is("index") || mention.Field != "object" || changes(item) || item.Outer().Does("==", "!="):
				return nil // its items may be set, or are tested
			case use == nil && isDereferenced(item):
				use = mention
			}
		}
		counters := []string{"i", "j", "k", "index"}
		visible := p.Visible(n.Span)
		free := slices.IndexFunc(counters, func(counter string) bool { return visible[counter].Name == "" })
		if use == nil || free < 0 {
			return nil
		}
		loop := fmt.Sprintf("for (int %[1]s = 0; %[1]s < %[2]s.length; %[1]s++) %[2]s[%[1]s] = %[3]s;",
			counters[free], name.Text(), p.newObject(value.Get("type").Text()))
		return found(value,
			"This makes the array and none of its objects, so its items are null when line %d uses one.",
			use.Line()+1).patch(p.insertAfter(n, loop)).titled("Make an object for each item of %s", name)
	},
	examples: Examples{
		Java: []string{
			`Example[] all = new Example[n];«→
for (int k = 0; k < all.length; k++) all[k] = new Example();» all[0].toString();`,
			`Example[] all = new Example[n];«→
for (int k = 0; k < all.length; k++) all[k] = new Example();» for (Example e : all) e.toString();`,
			`Example[] all = new Example[n]; Arrays.fill(all, this); all[0].toString();`,
			`Example[] all = new Example[n]; if (all[0] != null) all[0].toString();`,
		},
	},
}
