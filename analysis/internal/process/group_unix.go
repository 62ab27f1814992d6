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
	keeper.Dir = "/"
	keeper.Env = []string{}
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err = keeper.StdinPipe()
	if err == nil {
		err = keeper.Start()
	}
	if err != nil {
		return nil, err
	}
	kill := func() error { return syscall.Kill(-keeper.Process.Pid, syscall.SIGKILL) }
	end := func() {
		_ = kill()
		_ = keeper.Wait()
	}

	// A shell sets the limits, since Go cannot between fork and exec. One that is already lower stays.
	limits := fmt.Sprintf("ulimit -c 0; ulimit -f %d", maxFile/512)
	if memory > 0 {
		limits += fmt.Sprintf("; ulimit -d %d", memory/1024)
	}
	script := "{ " + limits + `; } 2>/dev/null; exec "$@"`
	cmd.Args = append([]string{"sh", "-c", script, "darn", cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/bin/sh"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: keeper.Process.Pid}
	cmd.Cancel = kill
	if err := cmd.Start(); err != nil {
		end()
		return nil, err
	}
	return func() error {
		defer end()
		return cmd.Wait()
	}, nil
}
