package settings

import "path/filepath"

// manifests are the files by which a developer's project is built. A Makefile is not among them, since many an exercise has one.
var manifests = []string{
	"pom.xml", "build.gradle", "build.gradle.kts", "pyproject.toml", "setup.py",
	"CMakeLists.txt", "meson.build", "configure.ac", "compile_commands.json",
}

// InProject reports whether a build's manifest lies in a file's folder or above it.
func InProject(path string) bool {
	if path == "" {
		return false
	}
	path, _ = filepath.Abs(path) // it fails only if the working directory is gone, and then nothing is found
	for folder := range upwards(path) {
		if hasAnyFile(folder, manifests) {
			return true
		}
	}
	return false
}
