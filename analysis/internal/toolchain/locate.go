package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"darn/analysis/internal/process"
)

// Toolchain says how to find and start a language's compiler. The zero value means that it has none.
type Toolchain struct {
	What    string            // what messages call it, such as "C compiler"
	Names   []string          // the programs to look for, best first
	Install map[string]string // advice on installing it, by system; "" for any other
	// Start is given options whose command has been located.
	Start func(context.Context, Options) (Compiler, error)
}

// missingError says that there is no compiler to run, and how to get one.
type missingError struct {
	wanted string
	tools  Toolchain
}

func (e *missingError) Error() string {
	remedy, ok := e.tools.Install[runtime.GOOS]
	if !ok {
		remedy = e.tools.Install[""]
	}
	if e.wanted != "" {
		return fmt.Sprintf("the %s %q was not found; correct the setting that names it, or to install one, %s",
			e.tools.What, e.wanted, remedy)
	}
	names := strings.Join(e.tools.Names, ", ")
	return fmt.Sprintf("no %s (%s) is on the PATH; to install one, %s", e.tools.What, names, remedy)
}

// Locate returns the options with the compiler's path in them. It fails only if there is no such compiler.
func (t Toolchain) Locate(o Options) (Options, error) {
	names := t.Names
	missing := &missingError{tools: t}
	var arguments []string
	if len(o.Command) > 0 {
		name := o.Command[0]
		missing.wanted = name
		if filepath.Base(name) != name && !filepath.IsAbs(name) && o.Dir != "" {
			name = filepath.Join(o.Dir, name)
		}
		names, arguments = []string{name}, o.Command[1:]
	}
	var found []string
	for _, name := range names {
		found = append(found, lookPath(name)...)
	}
	if len(found) == 0 {
		return o, missing
	}
	// Windows comes with stand-ins for some programs, which only offer to install them.
	genuine := slices.IndexFunc(found, func(path string) bool {
		return filepath.Base(filepath.Dir(path)) != "WindowsApps"
	})
	o.Command = append([]string{found[max(genuine, 0)]}, arguments...)
	return o, nil
}

// lookPath returns each program of a name. It does not look in the working directory, even if the PATH says to.
func lookPath(name string) (found []string) {
	folders := process.Absolute(os.Getenv("PATH"))
	if filepath.Base(name) != name {
		folders = []string{""}
	}
	for _, folder := range folders {
		path, err := filepath.Abs(filepath.Join(folder, name))
		if err == nil {
			path, err = exec.LookPath(path)
		}
		if err == nil {
			found = append(found, path)
		}
	}
	return found
}
