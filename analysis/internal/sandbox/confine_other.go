//go:build !linux

package sandbox

import "os/exec"

// Confines reports whether programs are kept from writing outside their sandbox.
func Confines() bool { return false }

type starter struct{}

func newStarter(...string) (*starter, error) { return &starter{}, nil }
func (*starter) close()                      {}

func (*starter) start(cmd *exec.Cmd) (wait func() error, err error) { return begin(cmd) }

func taskLimit() int { return 0 }
