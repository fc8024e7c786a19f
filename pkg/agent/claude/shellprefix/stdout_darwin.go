package shellprefix

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// pathBuffer is not on a stack, which could move while its address is an int.
var pathBuffer [unix.PathMax]byte

func stdoutPath() (string, error) {
	_, err := unix.FcntlInt(1, unix.F_GETPATH, int(uintptr(unsafe.Pointer(&pathBuffer))))
	return unix.ByteSliceToString(pathBuffer[:]), err
}
