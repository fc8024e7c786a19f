// Package pages asks Linux for memory in huge pages. A short-lived process that fills megabytes
// otherwise spends a third of its time on faults, one for each 4 KB. Other systems take no such hint.
package pages

import (
	"runtime"
	"syscall"
)

// worthwhile is the least size that is sure to hold a whole huge page.
const worthwhile = 4 << 20

// PreferHuge is a hint for new memory that is about to be filled.
func PreferHuge(space []byte) {
	if len(space) >= worthwhile {
		_ = syscall.Madvise(space, syscall.MADV_HUGEPAGE)
	}
}

// PrepareHeap is PreferHuge for the next allocations, up to about that size in all.
func PrepareHeap(size int) {
	if size >= worthwhile {
		// Once this is collected, the heap hands its pages out again, and they keep the hint.
		PreferHuge(make([]byte, size))
		runtime.GC()
	}
}
