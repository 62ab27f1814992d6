package precompiled

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// shaping matches the flags that may change how a standard header compiles, and that name no file.
	shaping = regexp.MustCompile(`^-(?:[DU].+|[Og][\w-]*|m[\w=.,+-]+|std(?:lib)?=[\w+]+|ansi|pthread|` +
		`f[\w+-]+|f(?:no-)?sanitize[\w-]*=[\w,-]+|f(?:visibility|trivial-auto-var-init)=\w+)$`)
	// idle matches those that bear only on messages or on linking.
	idle = regexp.MustCompile(`^-(?:w|pipe|static.*|pedantic.*|[lL].+|W[^,]*|Wl,.*|` +
		`f(?:no-)?(?:diagnostics|color-diagnostics|crash-diagnostics|max-errors|error-limit|message-length|` +
		`template-backtrace-limit).*|ftrack-macro-expansion=\d)$`)
	folderFlag = regexp.MustCompile(`^-(?:I|iquote|isystem|idirafter)`)
)

// forHeaders returns the flags that the standard headers are to be compiled with. It reports false if the flags
// could bring a file of the project's into those headers, or if it does not know one of them.
func forHeaders(flags []string, dir string) (kept []string, ok bool) {
	if os.Getenv("CPATH")+os.Getenv("CPLUS_INCLUDE_PATH") != "" {
		return nil, false
	}
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		if (flag == "-D" || flag == "-U" || flag == folderFlag.FindString(flag)) && i+1 < len(flags) {
			i++
			flag += flags[i]
		}
		switch prefix := folderFlag.FindString(flag); {
		case idle.MatchString(flag), prefix == "-iquote", prefix == "-idirafter":
		case prefix != "":
			if hidesStandard(flag[len(prefix):], dir) {
				return nil, false
			}
		case shaping.MatchString(flag):
			kept = append(kept, flag)
		default:
			return nil, false
		}
	}
	return kept, true
}

// hidesStandard reports whether a folder of headers has one that would be found in place of the library's.
func hidesStandard(folder, dir string) bool {
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, folder)
	}
	entries, _ := os.ReadDir(folder) // the compiler passes over a folder that it cannot read
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := strings.ToLower(entry.Name())
		return name == "bits" || name == "features.h" || !entry.IsDir() && slices.Contains(standard, name)
	})
}
