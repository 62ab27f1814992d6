package class

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"darn/analysis/syntax"
	"darn/engines"
)

const (
	// blanks matches the white space and comments that may stand inside a directive.
	blanks    = `(?:\s|/\*.*?\*/)*`
	directive = `(?:#|%:)` + blanks + `(?:include|include_next|import|embed)`
)

var (
	splice   = regexp.MustCompile(`\\\s*\n`)
	include  = regexp.MustCompile(directive + blanks + `["<]([^">\r\n]+)`)
	inHeader = regexp.MustCompile(`^in (.+?):\d+: `)
)

// stage is a copy of a submission's source files. The compiler finds nothing else there: no link, no build file and
// no other student's work.
type stage struct {
	folder string
	of     Submission
	names  map[string]bool // of its files, without their folders
}

func newStage(s Submission) (*stage, error) {
	folder, err := os.MkdirTemp("", "darn-submission-")
	if err != nil {
		return nil, err
	}
	// An empty Makefile marks the top of a C project, whose headers may then be in include or src.
	return &stage{folder, s, map[string]bool{}}, os.WriteFile(filepath.Join(folder, "Makefile"), nil, 0o600)
}

func (s *stage) close() { _ = os.RemoveAll(s.folder) }

// add copies a file in, and returns where it is.
func (s *stage) add(path, text string) (string, error) {
	local := strings.TrimPrefix(path, s.of.Name+string(filepath.Separator))
	if language := syntax.ForPath(path); language == nil || language.HasHeaders { // a header has no language
		for _, match := range include.FindAllStringSubmatch(splice.ReplaceAllString(text, ""), -1) {
			if escapes(match[1], filepath.Dir(local)) {
				return "", fmt.Errorf("it includes %.80q, which is outside the submission", match[1])
			}
		}
	}
	copied := filepath.Join(s.folder, local)
	if len(text) > engines.MaxBytes { // which the engine refuses by its text
		return copied, nil
	}
	if err := os.MkdirAll(filepath.Dir(copied), 0o700); err != nil {
		return "", err
	}
	s.names[filepath.Base(local)] = true
	return copied, os.WriteFile(copied, []byte(text), 0o600)
}

// escapes reports whether a path that is included from one of the submission's folders leads outside the submission.
func escapes(included, folder string) bool {
	if filepath.IsLocal(included) {
		return false
	}
	return filepath.IsAbs(included) || !filepath.IsLocal(filepath.Join(folder, included))
}

// screen keeps a compiler from quoting a file that is not the student's, which an include through a macro can reach.
func (s *stage) screen(f engines.Finding) engines.Finding {
	if match := inHeader.FindStringSubmatch(f.Message); match != nil && !s.names[match[1]] {
		f.Message = "in " + match[1] + ", which is not part of the submission"
	}
	return f
}
