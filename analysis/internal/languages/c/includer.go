package c

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

// This file finds what comes before a header in a source that includes it. A header may rely on that, so with it
// all of the header's errors can be trusted.

// leadName is the file in the scratch folder that holds those lines.
const leadName = "darn-lead.h"

var conditional = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*if`)

// leadOf returns the lines above the include of a header, in the first source beside it that allows a clean cut there.
// They end in a comment, so that they are never empty. It returns "" if there is no such source.
func (d Driver) leadOf(path, text string) string {
	const maxSiblings = 300
	folder, name := filepath.Split(path)
	if leadsTo(name, folder, text, map[string]bool{}) {
		return ""
	}
	entries, _ := os.ReadDir(filepath.Clean(folder)) // an unreadable folder has no such source
	for _, entry := range entries[:min(len(entries), maxSiblings)] {
		if syntax.ForPath(entry.Name()) != d.Syntax || d.isHeader(entry.Name()) {
			continue
		}
		source := toolchain.ReadStart(filepath.Join(folder, entry.Name()))
		for _, match := range ownInclude.FindAllStringSubmatchIndex(source, -1) {
			lead := source[:match[0]]
			if source[match[2]:match[3]] == name && d.isWhole(lead) && !leadsTo(name, folder, lead, map[string]bool{}) {
				return string(analysis.NewLines(lead).Plain()) + "\n// The header follows.\n"
			}
		}
	}
	return ""
}

func (p project) writeLead(scratch string) error {
	if p.lead == "" {
		return nil
	}
	return toolchain.ScratchTrouble(os.WriteFile(filepath.Join(scratch, leadName), []byte(p.lead), 0o600))
}

// isWhole reports whether some lines surely leave no bracket, comment or condition open.
func (d Driver) isWhole(lines string) bool {
	isClosed := strings.LastIndex(lines, "/*") <= strings.LastIndex(lines, "*/")
	return isClosed && !conditional.MatchString(lines) && syntax.Imbalance(syntax.Texts(d.Syntax.Lex(lines))) == 0
}

// leadsTo reports whether a text may include a header, itself or through others. The compiler would then read the
// saved header as well as its copy.
func leadsTo(header, folder, text string, seen map[string]bool) bool {
	return slices.ContainsFunc(ownInclude.FindAllStringSubmatch(text, -1), func(match []string) bool {
		name := match[1]
		if name == header || name != filepath.Base(name) {
			return true
		}
		isNew := !seen[name]
		seen[name] = true
		return isNew && leadsTo(header, folder, toolchain.ReadStart(filepath.Join(folder, name)), seen)
	})
}
