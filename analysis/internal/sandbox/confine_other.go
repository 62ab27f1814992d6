//go:build !linux

package sandbox

import "os/exec"

// Confines reports whether programs are kept from writing outside their sandbox.
func Confines() bool { return false }

type starter struct{}

func newStarter(...string) (*starter, error) { return &starter{}, nil }
func (*starter) start(cmd *exec.Cmd) error   { return cmd.Start() }
func (*starter) close()                      {}

func taskLimit() int { return 0 }
