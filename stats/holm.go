package stats

import (
	"cmp"
	"math"
	"slices"
)

// Holm returns p-values adjusted by Holm's step-down method, in the order
// given. Rejecting those below α keeps the chance of any false rejection
// below α, however the tests depend on each other.
func Holm(p []float64) []float64 {
	return holm(p, cmp.Compare, func(p, factor float64) float64 { return min(1, factor*p) })
}

// HolmP is [Holm] for p-values that may be too small for a float64. Both
// fields of each must be set.
func HolmP(p []P) []P {
	compare := func(a, b P) int { return cmp.Or(cmp.Compare(a.Log10, b.Log10), cmp.Compare(a.Value, b.Value)) }
	return holm(p, compare, func(p P, factor float64) P {
		if p.Value > tiny {
			return pOf(min(1, factor*p.Value))
		}
		return P{Value: factor * p.Value, Log10: p.Log10 + float64(math.Log10(factor))}
	})
}

// holm scales the smallest of n p-values by n, the next by n−1 and so on, and
// raises each to the one before it.
func holm[T any](p []T, compare func(a, b T) int, scale func(p T, factor float64) T) []T {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return compare(p[i], p[j]) })
	adjusted := make([]T, len(p))
	var floor T
	for rank, i := range order {
		if scaled := scale(p[i], float64(len(p)-rank)); rank == 0 || compare(scaled, floor) > 0 {
			floor = scaled
		}
		adjusted[i] = floor
	}
	return adjusted
}
