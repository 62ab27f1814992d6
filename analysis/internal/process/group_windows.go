package process

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// start puts the program in a job, which Windows kills when its handle closes, as that does if darn is killed.
// Go cannot start a program in a job, so a child that it starts in its first instant is outside.
func start(cmd *exec.Cmd, memory int64) (wait func() error, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{ProcessMemoryLimit: uintptr(memory)}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if memory > 0 {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
	}
	cmd.Env = append(cmd.Env, "NoDefaultCurrentDirectoryInExePath=1")
	cmd.Cancel = func() error { return errors.Join(windows.TerminateJobObject(job, 1), cmd.Process.Kill()) }
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// This fails for a program that has ended already.
	_ = cmd.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return func() error {
		defer func() { _ = windows.CloseHandle(job) }()
		return cmd.Wait()
	}, nil
}

// Start is for a caller that connects the program's streams itself. The command must have been made with a context.
func Start(cmd *exec.Cmd, memory int64) (wait func() error, err error) { return start(cmd, memory) }
