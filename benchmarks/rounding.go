package benchmarks

import (
	"cmp"
	"math"
	"strconv"

	"github.com/gamesim/gamesim/stats"
)

// round keeps twelve digits. The last bits of a logarithm or an exponential
// differ between processors, and a saved result should not.
func round(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 11, 64), 64)
	return cmp.Or(x, 0) // never -0
}

// rounded rounds an interval, unless it is so narrow that its ends differ only in later digits.
func rounded(i stats.Interval) *stats.Interval {
	if i[1]-i[0] < 1e-9*math.Abs(i[0]) {
		return &i
	}
	return &stats.Interval{round(i[0]), round(i[1])}
}

// confine cuts off the part of an interval that no true value can lie in, which leaves its coverage as it was.
func confine(i *stats.Interval, low, high float64) {
	if i != nil {
		*i = stats.Interval{cmp.Or(max(i[0], low), 0), min(i[1], high)} // never -0
	}
}
