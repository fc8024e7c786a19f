//go:build unix

package hook

import (
	"syscall"

	"hookctl/internal/pages"
)

// reserve returns an empty slice with that capacity, or nil if the system refuses.
// Only the part that gets written takes memory. It lies outside Go's heap, where
// its size would put off every garbage collection, and is never released.
func reserve(capacity int) []byte {
	const readWrite, anonymous = syscall.PROT_READ | syscall.PROT_WRITE, syscall.MAP_ANON | syscall.MAP_PRIVATE
	space, _ := syscall.Mmap(-1, 0, capacity, readWrite, anonymous)
	pages.PreferHuge(space)
	return space[:0]
}
