package frameworks

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// UsesGradle reports whether a path is that of a file by which Gradle knows a project.
func UsesGradle(file string) bool {
	return slices.Contains([]string{"build.gradle", "settings.gradle"}, strings.TrimSuffix(filepath.Base(file), ".kts"))
}

// GradleHome gives Gradle a home in a folder that it may write, from which it reads all that the user's own has
// downloaded. It returns the variables that send Gradle there.
func GradleHome(temp *os.Root) (env []string, err error) {
	const home = "gradle"
	user, _ := os.UserHomeDir() // with none, there is nothing to share
	own := cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(user, ".gradle"))
	err = temp.Mkdir(home, 0o700)
	// The wrapper locks a file beside each distribution, and Gradle one beside each JDK, so those folders are real.
	for _, pattern := range []string{"gradle.properties", "init.*", "wrapper/dists/*/*/*", "jdks/*"} {
		shared, _ := filepath.Glob(filepath.Join(own, pattern))
		for _, source := range shared {
			if strings.HasSuffix(source, ".lck") || strings.HasSuffix(source, ".lock") {
				continue
			}
			link := filepath.Join(home, strings.TrimPrefix(source, filepath.Clean(own)))
			err = errors.Join(err, temp.MkdirAll(filepath.Dir(link), 0o700))
			_ = temp.Symlink(source, link) // Windows may refuse, and Gradle then says what it lacks
		}
	}
	env = []string{
		"GRADLE_USER_HOME=" + filepath.Join(temp.Name(), home),
		// A daemon would outlive the run.
		"GRADLE_OPTS=" + os.Getenv("GRADLE_OPTS") + " -Dorg.gradle.daemon=false -Dorg.gradle.vfs.watch=false",
	}
	if _, missing := os.Stat(filepath.Join(own, "caches", "modules-2")); missing == nil {
		env = append(env, "GRADLE_RO_DEP_CACHE="+cmp.Or(os.Getenv("GRADLE_RO_DEP_CACHE"), filepath.Join(own, "caches")))
	}
	return env, err
}
