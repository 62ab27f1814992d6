//go:build !unix

package process

import "os/exec"

// killAsGroup leaves the default, which kills the program but not its children.
func killAsGroup(*exec.Cmd) {}
