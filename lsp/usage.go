package lsp

import "runtime"

// usage is usageCommand's result, for finding a leak.
type usage struct {
	Working    int    `json:"working"` // other requests, and tasks in the background
	Goroutines int    `json:"goroutines"`
	HeapBytes  uint64 `json:"heapBytes"` // after a garbage collection
}

func (s *server) usage() usage {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return usage{s.workers.count() - 1, runtime.NumGoroutine(), memory.HeapAlloc}
}
