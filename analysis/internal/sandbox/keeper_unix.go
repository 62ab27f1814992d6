//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// keeper is a shell that outlives darn only to clear up. When its input closes, as that does however darn ends, it
// kills the sandbox's programs and removes its folder.
type keeper struct {
	shell   *exec.Cmd
	record  *os.File // its first line has the leaders
	leaders []int
}

// keeperScript first kills each leader's group, and then, where /proc tells them, the other groups of its session.
const keeperScript = `read -r _
read -r leaders < "$0/leaders"
for leader in $leaders; do kill -s KILL -- "-$leader"; done
for stat in /proc/[0-9]*/stat; do
	read -r fields < "$stat" || continue
	set -- ${fields##*) }
	for leader in $leaders; do [ "$4" = "$leader" ] && kill -s KILL -- "-$3"; done
done
rm -rf "$0"`

func newKeeper(base string) (*keeper, error) {
	record, err := os.Create(filepath.Join(base, "leaders"))
	if err != nil {
		return nil, err
	}
	shell := exec.Command("/bin/sh", "-c", keeperScript, base)
	shell.Dir = "/"
	shell.Env = []string{"PATH=/bin:/usr/bin"}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so that a terminal's signals miss it
	_, err = shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, errors.Join(err, record.Close())
	}
	return &keeper{shell: shell, record: record}, nil
}

// mind adds a session's leader to those that are killed, until the function that it returns is called.
func (k *keeper) mind(leader int) (forget func()) {
	k.leaders = append(k.leaders, leader)
	k.save()
	return func() {
		k.leaders = slices.DeleteFunc(k.leaders, func(other int) bool { return other == leader })
		k.save()
	}
}

// save ignores a failure, since a run is worth making without a keeper.
func (k *keeper) save() {
	line := strings.Trim(fmt.Sprint(k.leaders), "[]") + "\n"
	_, _ = k.record.WriteAt([]byte(line), 0)
}

func (k *keeper) close() {
	_ = k.shell.Process.Kill()
	_ = k.shell.Wait()
	_ = k.record.Close()
}
