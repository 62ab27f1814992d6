package checks

import (
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// Read prepares a program that need not build, for a source of compile fixes that asks about its types.
func Read(language *Language, file *syntax.File) (*Pass, error) { return newPass(language, file, nil) }

// Root returns the tree whose nodes the pass knows.
func (p *Pass) Root() *node { return p.root }

// Mend returns the findings that may account for an error, innermost first. What one compiler only warns of,
// a newer one rejects, so the same check serves both.
func (p *Pass) Mend(e compiler.Error) (findings []Finding) {
	stopped := *p
	stopped.warnings = []compiler.Warning{{At: e.At, Message: e.Message}}
	stopped.rejected = true
	byKind := checksByKind(p.traits)
	for n := p.NodeAt(e.At); n != nil && !p.broken[n]; n = n.Parent {
		for _, c := range byKind[n.Kind] {
			if !c.mendsErrors {
				continue
			}
			if f := c.look(&stopped, n); f != nil {
				f.finish(c, p.File)
				findings = append(findings, *f)
			}
		}
	}
	return findings
}

// NodeAt returns the innermost node that holds an offset.
func (p *Pass) NodeAt(at int) *node {
	n := p.root
	for deeper := true; deeper; {
		deeper = false
		for _, child := range n.Children {
			if child.Start <= at && at < child.End {
				n = child
				deeper = true
				break
			}
		}
	}
	return n
}
