//go:build linux

package hugepages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Prefer asks the system to keep a table that is read at random in large pages, which are quicker to find.
func Prefer[T any](table []T) {
	const page = 4096
	if len(table) == 0 {
		return
	}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), uintptr(len(table))*unsafe.Sizeof(table[0]))
	if skip := int(-uintptr(unsafe.Pointer(&table[0])) % page); len(memory) >= 2<<20 {
		_ = unix.Madvise(memory[skip:], unix.MADV_HUGEPAGE) // it is only advice
	}
}
