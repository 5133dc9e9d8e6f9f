package dice

import (
	"context"
	"math/bits"
)

// bulkMemory is what a roller keeps between bulk rolls, all of it zero.
type bulkMemory struct {
	ways, packed []uint32 // how often the handful fell in each way
	counts       []int64  // by total, from lowest
	lowest       int64
}

// Fill rolls once for each of totals, in order. It fails as [Roller.Roll] does.
func (r *Roller) Fill(totals []int64) error {
	if r.table == nil {
		for i := range totals {
			totals[i] = r.eval(&r.root)
		}
		return r.fault()
	}
	known := r.table.totals
	b := newBatch(uint64(len(known)))
	for len(totals) > 0 {
		word, some := b.word(&r.gen), totals[:min(len(totals), b.digits)]
		for i := range some {
			var way uint64
			way, word = bits.Mul64(word, uint64(len(known)))
			if some[i] = int64(known[way]); some[i] == unfinished {
				some[i] = r.finish(r.table, uint32(way))
			}
		}
		totals = totals[len(some):]
	}
	r.emptyCups()
	return r.fault()
}

// Tally rolls n times, and tells add how often each total came up: in any
// order, and perhaps in several parts. It stops when ctx ends, or fails as
// [Roller.Roll] does; what add was told is then to be discarded.
func (r *Roller) Tally(ctx context.Context, n int64, add func(total, count int64)) (err error) {
	m := &r.bulk
	if m.counts == nil {
		m.allocate(r)
	}
	for ; n > 0 && err == nil; n -= 1 << 24 {
		if part := int(min(n, 1<<24)); r.table != nil {
			err = r.tallyHandfuls(ctx, part, add)
		} else {
			err = r.tallyRolls(ctx, part, add)
		}
	}
	for i, count := range m.counts {
		if count > 0 {
			add(m.lowest+int64(i), count)
			m.counts[i] = 0
		}
	}
	return err
}

// allocate makes counters for all totals, or for the likely ones of an expression that has too many.
func (m *bulkMemory) allocate(r *Roller) {
	b := r.expr.root().Bounds
	size := min(uint64(b.High-b.Low), 1<<16) + 1
	if m.lowest = b.Low; b.NoLow || b.NoHigh {
		size = min(size, 1<<12)
		m.lowest = max(b.Low, -1<<11)
	}
	m.counts = make([]int64, size)
}

func (m *bulkMemory) count(total, count int64, add func(total, count int64)) {
	if i := uint64(total - m.lowest); i < uint64(len(m.counts)) {
		m.counts[i] += count
	} else {
		add(total, count)
	}
}

func (r *Roller) tallyRolls(ctx context.Context, n int, add func(total, count int64)) error {
	for stretch := max(int(1e6/r.expr.Cost()), 1); n > 0 && r.err == nil; n -= stretch {
		if err := ctx.Err(); err != nil {
			return err
		}
		for range min(n, stretch) {
			r.bulk.count(r.eval(&r.root), 1, add)
		}
	}
	return r.fault()
}

func (r *Roller) tallyHandfuls(ctx context.Context, n int, add func(total, count int64)) error {
	m := &r.bulk
	m.throw(&r.gen, len(r.table.totals), n)
	defer clear(m.ways)
	defer r.emptyCups() // their dice were not chosen at random: they are the last way's
	finished := 0
	for way, total := range r.table.totals {
		if total != unfinished {
			if m.ways[way] > 0 {
				m.count(int64(total), int64(m.ways[way]), add)
			}
			continue
		}
		for range m.ways[way] {
			if finished++; finished%(1<<14) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			m.count(r.finish(r.table, uint32(way)), 1, add)
		}
	}
	if err := r.fault(); err != nil {
		return err
	}
	return ctx.Err()
}

// throw counts n throws of a handful into m.ways. Where it has few ways, one
// random number stands for several throws.
func (m *bulkMemory) throw(g *generator, ways, n int) {
	if len(m.ways) != ways {
		m.ways = make([]uint32, ways)
	}
	cells, throws := ways, 1
	for ways > 1 && cells*ways <= min(4096, n/256) {
		cells, throws = cells*ways, throws+1
	}
	if throws > 1 {
		if m.packed == nil {
			m.packed = make([]uint32, 4096)
		}
		scatter(g, m.packed[:cells], n/throws)
		for cell, count := range m.packed[:cells] {
			for range throws {
				m.ways[cell%ways] += count
				cell /= ways
			}
		}
		clear(m.packed)
		n %= throws
	}
	scatter(g, m.ways, n)
}
