package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Confines reports whether programs are kept from writing outside their sandbox.
func Confines() bool { return landlockVersion() > 0 }

// starter starts programs from a thread of its own that Landlock has restricted, and they inherit that.
// The Go libraries for Landlock restrict every thread of the process, which would include darn's own.
type starter struct {
	commands chan *exec.Cmd
	results  chan error
}

func newStarter(writable ...string) (*starter, error) {
	s := &starter{make(chan *exec.Cmd), make(chan error)}
	go s.serve(append(writable, os.DevNull, "/dev/shm")) // which POSIX semaphores live in
	if err := <-s.results; err != nil {
		s.close()
		return nil, fmt.Errorf("cannot confine the tests with Landlock: %w", err)
	}
	return s, nil
}

func (s *starter) serve(writable []string) {
	runtime.LockOSThread() // and never unlocked, so the thread ends with the goroutine
	if unix.Gettid() == os.Getpid() {
		// The main thread never ends, and the kernel judges the process by it. Holding it makes Go pick another.
		defer runtime.UnlockOSThread()
		done := make(chan struct{})
		go func() { defer close(done); s.serve(writable) }()
		<-done
		return
	}
	s.results <- restrictThread(writable)
	for cmd := range s.commands {
		cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
		_, err := begin(cmd)
		s.results <- err
	}
}

func (s *starter) start(cmd *exec.Cmd) (wait func() error, err error) {
	s.commands <- cmd
	return cmd.Wait, <-s.results
}

func (s *starter) close() { close(s.commands) }

func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

const (
	fileRights   = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderRights = unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_REFER | unix.LANDLOCK_ACCESS_FS_MAKE_DIR |
		unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM |
		unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK
	deviceRights = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK // which are granted nowhere
)

func restrictThread(writable []string) error {
	version := landlockVersion()
	if version == 0 {
		return nil
	}
	rules := unix.LandlockRulesetAttr{Handled_access_fs: fileRights | folderRights | deviceRights}
	if version < 2 {
		rules.Handled_access_fs &^= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version < 3 {
		rules.Handled_access_fs &^= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= 6 {
		rules.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&rules)), unsafe.Sizeof(rules), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))
	for _, path := range writable {
		err := allow(ruleset, path, rules.Handled_access_fs&^deviceRights)
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allow(ruleset uintptr, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		rights &= fileRights
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// taskLimit allows some more threads than the system has now, since the limit counts all of the user's.
func taskLimit() int {
	const more = 512
	var load float64
	var running, tasks int
	text, _ := os.ReadFile("/proc/loadavg")
	if _, err := fmt.Sscanf(string(text), "%f %f %f %d/%d", &load, &load, &load, &running, &tasks); err != nil {
		return 0
	}
	return tasks + more
}
