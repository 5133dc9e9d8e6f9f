package citiesai

import (
	"math/bits"
	"slices"

	"github.com/gamesim/gamesim/internal/hugepages"
)

// numbers estimate the work that is left to show that the player to move wins, and that they lose.
type numbers struct{ win, lose uint32 }

// never is the work of showing what is false.
const never = 1 << 30

func (n numbers) verdict() Verdict {
	switch {
	case n.win == 0:
		return Won
	case n.lose == 0:
		return Lost
	}
	return Unknown
}

// A table remembers the numbers of positions. It grows up to a limit, and in a full bucket forgets what took least work.
type table struct {
	buckets []bucket
	used    int
}

// A bucket fills one line of the processor's cache.
type bucket [4]slot

type slot struct {
	key uint64 // whose lowest byte is the logarithm of the work that it took, from 1
	numbers
}

// mostBuckets makes 256 MiB.
const leastBuckets, mostBuckets = 1 << 8, 1 << 22

func (t *table) reset() {
	if t.buckets == nil || t.used > 0 {
		*t = table{buckets: make([]bucket, leastBuckets)}
	}
}

func (t *table) bucketOf(key uint64) *bucket { return &t.buckets[int(key>>32)&(len(t.buckets)-1)] }

func (t *table) get(key uint64) (numbers, bool) {
	b := t.bucketOf(key)
	for i := range b {
		if (b[i].key^key)>>8 == 0 {
			return b[i].numbers, true
		}
	}
	return numbers{}, false
}

func (t *table) put(key uint64, n numbers, work int64) {
	rank := uint64(bits.Len64(uint64(work) | 1))
	if n.verdict() != Unknown {
		rank += 4
	}
	b := t.bucketOf(key)
	least := &b[0]
	for i := range b {
		if (b[i].key^key)>>8 == 0 {
			b[i] = slot{max(b[i].key, key&^255|rank), n}
			return
		} else if uint8(b[i].key) < uint8(least.key) {
			least = &b[i]
		}
	}
	*least = slot{key&^255 | rank, n}
	if t.used++; t.used > 2*len(t.buckets) && len(t.buckets) < mostBuckets {
		t.grow()
	}
}

func (t *table) grow() {
	old := t.buckets
	t.buckets = make([]bucket, 4*len(old))
	hugepages.Prefer(t.buckets)
	for i := range old {
		for _, s := range old[i] {
			if b := t.bucketOf(s.key); s.key != 0 {
				b[slices.IndexFunc(b[:], func(s slot) bool { return s.key == 0 })] = s
			}
		}
	}
}
