package checks

import "fmt"

var aliasedRows = check{
	code: "aliased-rows", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		rows, count := sides(n)
		v := s.variables[stored(n)]
		if !n.Does("*") || !rows.Is("list") || len(rows.Items()) != 1 || !rows.Item(0).Has("list", "list_comprehension") || v == nil || equals(count, 1) {
			return nil
		}
		changed := false
		for _, m := range v.mentions {
			row := m.Parent
			if !row.Is("index") || m.Field != "object" {
				continue
			}
			if row.Field == "left" && row.Parent.Is("assign") {
				return nil // the rows are replaced whole
			}
			changed = changed || row.Parent.Is("index") && row.Parent.Field == "left" && row.Parent.Parent.Is("assign") || row.Parent.Is("member") && row.Parent.Name() == "append"
		}
		if !changed {
			return nil
		}
		return found(n, "Every row is the same list, so a change to one shows in all.").patch(replace(n, fmt.Sprintf("[%s for _ in range(%s)]", rows.Item(0).Text(), count.Text())))
	},
	python: []string{"grid = «[[0] * n] * i→[[0] * n for _ in range(i)]»\ngrid[0][0] = 1", "grid = [[0] * n] * i\ngrid[0] = a\ngrid[0][0] = 1"},
}
