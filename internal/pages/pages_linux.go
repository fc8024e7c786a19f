package pages

import (
	"runtime"
	"syscall"
)

// worthwhile is the least size that is sure to hold a whole huge page.
const worthwhile = 4 << 20

// PreferHuge asks for huge pages behind new memory that is about to be filled. It is only a hint.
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
