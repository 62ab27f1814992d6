package process

import (
	"time"

	"golang.org/x/sys/windows"
)

// Measure gives only the processor time of the process itself.
func Measure(leader int) (used Usage) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(leader))
	if err != nil {
		return used
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var began, ended, system, user windows.Filetime
	if windows.GetProcessTimes(handle, &began, &ended, &system, &user) != nil {
		return used
	}
	for _, spent := range []windows.Filetime{system, user} {
		used.Busy += time.Duration(int64(spent.HighDateTime)<<32|int64(spent.LowDateTime)) * 100
	}
	return used
}
