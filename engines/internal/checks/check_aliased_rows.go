package checks

import "fmt"

var aliasedRows = check{
	code: "aliased-rows",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		rows, count := sides(n)
		if !n.Does("*") || !rows.Is("list") || len(rows.Items()) != 1 || equals(count, 1) {
			return nil
		}
		row := rows.Item(0)
		grid := p.variables[assignedTo(n)]
		if !row.Has("list", "list_comprehension") || grid.anyMention(replacesRow) || !grid.anyMention(changesRow) {
			return nil
		}
		return found(n, "Every row is the same list, so a change to one shows in all.").
			patch(replace(n, fmt.Sprintf("[%s for _ in range(%s)]", row.Text(), count.Text())))
	},
	examples: Examples{
		Python: []string{
			"grid = «[[0] * n] * i→[[0] * n for _ in range(i)]»\ngrid[0][0] = 1",
			"grid = [[0] * n] * i\ngrid[0] = a\ngrid[0][0] = 1",
		},
	},
}

// replacesRow reports whether a mention of a grid is that in grid[i] = row.
func replacesRow(grid *node) bool { return isIndexed(grid) && isTarget(grid.Parent) }

// changesRow reports whether a mention of a grid is that in grid[i][j] = x or grid[i].append(x).
func changesRow(grid *node) bool {
	if !isIndexed(grid) {
		return false
	}
	use := grid.Parent.Parent
	return use.Is("index") && isTarget(use) || use.Is("member") && use.Name() == "append"
}

func isIndexed(n *node) bool { return n.Parent.Is("index") && n.Field == "object" }
func isTarget(n *node) bool  { return n.Parent.Is("assign") && n.Field == "left" }
