package results

import (
	"cmp"
	"slices"
)

// MaxBins is the number of distinct values up to which a histogram is exact.
const MaxBins = 1 << 16

// A Bin is the lowest value of a histogram's bin, and its count.
type Bin [2]int64

// A histogram counts values in bins of the smallest width 2^shift that needs
// no more than MaxBins of them. Bins are aligned at 0, so that width depends
// only on the values, not on their order.
type histogram struct {
	shift  uint
	counts map[int64]int64 // by value>>shift
}

func (h *histogram) add(value, count int64) {
	if h.counts == nil {
		h.counts = make(map[int64]int64)
	}
	h.counts[value>>h.shift] += count
	for len(h.counts) > MaxBins {
		h.widen(h.shift + 1)
	}
}

func (h *histogram) widen(shift uint) {
	wider := make(map[int64]int64, len(h.counts))
	for bin, count := range h.counts {
		wider[bin>>(shift-h.shift)] += count
	}
	h.shift, h.counts = shift, wider
}

func (h *histogram) merge(other *histogram) {
	if other.shift > h.shift {
		h.widen(other.shift)
	}
	for bin, count := range other.counts {
		h.add(bin<<other.shift, count)
	}
}

// bins returns the bins that are not empty, in order.
func (h *histogram) bins() []Bin {
	bins := make([]Bin, 0, len(h.counts))
	for bin, count := range h.counts {
		bins = append(bins, Bin{bin << h.shift, count})
	}
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a[0], b[0]) })
	return bins
}

// binWidth returns the width to save: 0 for an exact histogram.
func (h *histogram) binWidth() int64 { return 1 << h.shift &^ 1 }

// ranked returns the bin of the observation that has rank smaller ones before it.
func ranked(bins []Bin, rank int64) int64 {
	for _, b := range bins {
		if rank -= b[1]; rank < 0 {
			return b[0]
		}
	}
	panic("results: rank past the histogram's end")
}
