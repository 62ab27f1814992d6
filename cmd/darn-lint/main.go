// Darn-lint refuses code that singles out a language, outside that language's own folders. Shared code must ask for
// a trait, so that a new language never gets another's behaviour by accident. Run it from the top of the repository.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
)

// homes are the files and folders that may name a language.
var homes = []string{"analysis/internal/languages/", "engines/internal/languages/", "engines/settings/languages.go"}

func main() {
	complaints, err := lint(os.DirFS("."))
	if err != nil {
		complaints = append(complaints, err.Error())
	}
	for _, complaint := range complaints {
		fmt.Println(complaint)
	}
	if len(complaints) > 0 {
		os.Exit(1)
	}
}

func lint(tree fs.FS) (complaints []string, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if !isShared(name) {
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		found, err := lintFile(name, source)
		complaints = append(complaints, found...)
		return err
	})
	return complaints, err
}

func isShared(name string) bool {
	atHome := slices.ContainsFunc(homes, func(home string) bool { return strings.HasPrefix(name, home) })
	return path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && !atHome
}

func lintFile(name string, source []byte) (complaints []string, err error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		if slices.ContainsFunc(compared(node), isLanguage) {
			place := positions.Position(node.Pos())
			complaints = append(complaints, fmt.Sprintf("%s: ask the language for a trait, not for its name", place))
		}
	}
	return complaints, nil
}

// compared returns the values that a node branches on or keys a table by.
func compared(node ast.Node) []ast.Expr {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			return []ast.Expr{n.X, n.Y}
		}
	case *ast.CaseClause:
		return n.List
	case *ast.KeyValueExpr:
		return []ast.Expr{n.Key}
	case *ast.IndexExpr:
		return []ast.Expr{n.Index}
	}
	return nil
}

// isLanguage recognises a language by its name, or by its variable in package syntax.
func isLanguage(value ast.Expr) bool {
	switch v := ast.Unparen(value).(type) {
	case *ast.BasicLit:
		name, _ := strconv.Unquote(v.Value)
		return v.Kind == token.STRING && syntax.Named(name) != nil
	case *ast.SelectorExpr:
		owner, isName := v.X.(*ast.Ident)
		if isName && owner.Name == "syntax" {
			return syntax.Named(strings.ToLower(v.Sel.Name)) != nil
		}
		return v.Sel.Name == "Name" && isLanguage(v.X)
	case *ast.CallExpr:
		function, isSelector := v.Fun.(*ast.SelectorExpr)
		return isSelector && function.Sel.Name == "Named" && slices.ContainsFunc(v.Args, isLanguage)
	}
	return false
}
