//go:build unix

package process

import (
	"fmt"
	"os/exec"
	"syscall"
)

// maxFile is the size of the largest file that a program may write.
const maxFile = 256 << 20

// start puts the program in the process group of a keeper: a shell that kills the group when its input closes,
// as that does if darn is killed. Linux's signal for a parent's death would reach gcc but not its front end.
func start(cmd *exec.Cmd, memory int64) (wait func() error, err error) {
	keeper := exec.Command("/bin/sh", "-c", "read -r _; kill -s KILL 0")
	keeper.Dir, keeper.Env, keeper.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setpgid: true}
	if _, err = keeper.StdinPipe(); err == nil {
		err = keeper.Start()
	}
	if err != nil {
		return nil, err
	}
	kill := func() error { return syscall.Kill(-keeper.Process.Pid, syscall.SIGKILL) }
	end := func() { _, _ = kill(), keeper.Wait() }

	// A shell sets the limits, since Go cannot between fork and exec. One that is already lower stays.
	limits := fmt.Sprintf("ulimit -c 0; ulimit -f %d", maxFile/512)
	if memory > 0 {
		limits += fmt.Sprintf("; ulimit -d %d", memory/1024)
	}
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", "{ " + limits + `; } 2>/dev/null; exec "$@"`, "darn", cmd.Path}, cmd.Args[1:]...)
	cmd.SysProcAttr, cmd.Cancel = &syscall.SysProcAttr{Setpgid: true, Pgid: keeper.Process.Pid}, kill
	if err := cmd.Start(); err != nil {
		end()
		return nil, err
	}
	return func() error {
		defer end()
		return cmd.Wait()
	}, nil
}
