package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
)

// buildStandard matches the year of C++ that a Makefile or a CMakeLists.txt asks for, outside its comments.
var buildStandard = regexp.MustCompile(
	`(?m)^[^#\n]*?(?:-std=(?:c|gnu)\+\+|CXX_STANDARD\s+"?|cxx_std_)(98|03|11|14|17|20|23|2a|2b)\b`)

// standardOfBuild returns the flag for the standard of C++ that the build around a file names, or nothing.
// It needs no trust, since all that it takes from the project is one of a few years.
func standardOfBuild(path string) []string {
	const maxBytes = 1 << 20
	// Compilers from before a standard was finished know it only by these names, and later ones still do.
	drafts := map[string]string{"20": "2a", "23": "2b"}
	home, _ := os.UserHomeDir()
	for folder := range upwards(path) {
		if folder == home {
			break
		}
		for _, name := range []string{"CMakeLists.txt", "GNUmakefile", "Makefile", "makefile"} {
			name = filepath.Join(folder, name)
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
				continue
			}
			text, _ := readText(name) // one that cannot be read names no standard
			if match := buildStandard.FindStringSubmatch(text); match != nil {
				return []string{"-std=gnu++" + cmp.Or(drafts[match[1]], match[1])}
			}
		}
		if exists(filepath.Join(folder, ".git")) {
			break
		}
	}
	return nil
}
