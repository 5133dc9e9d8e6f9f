package citiesai

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferLargePages spares a table that is read at random most of its address translations. It is only advice.
func preferLargePages(buckets []bucket) {
	if size := len(buckets) * int(unsafe.Sizeof(bucket{})); size >= 4<<20 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), size), unix.MADV_HUGEPAGE)
	}
}
