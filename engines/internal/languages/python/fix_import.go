package python

import "darn/engines/internal/compilefix/propose"

// imports adds the import that a library name needs, or writes its module before it if the file has that already.
func imports(p *propose.Problem) (found []propose.Suggestion) {
	module, ok := standardLibrary.Home(p.Name)
	if !ok {
		return nil
	}
	if module == p.Name && p.Text(p.Token+1) != "(" {
		return p.SuggestImports("import " + module)
	}
	if p.Counts[module] > 0 {
		edits, title := p.ReplaceTokens(p.Token, 0, module+".")
		found = append(found, propose.Suggest(edits, title, "qualify"))
	}
	return append(found, p.SuggestImports("from "+module+" import "+p.Name)...)
}
