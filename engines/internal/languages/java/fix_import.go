package java

import "darn/engines/internal/compilefix/propose"

// imports adds the import that a library class needs: of the class alone, or of its whole package.
func imports(p *propose.Problem) []propose.Suggestion {
	home, ok := standardLibrary.Home(p.Name)
	if !ok {
		return nil
	}
	return p.SuggestImports("import "+home+"."+p.Name+";", "import "+home+".*;")
}
