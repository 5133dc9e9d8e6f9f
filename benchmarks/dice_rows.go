package benchmarks

import (
	"math"
	"math/big"
	"slices"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// A totalRange is one row of a table of totals.
type totalRange struct {
	from, to int64
	// tail is -1 or 1 for a row that takes in all lower or all higher totals.
	tail int
}

func (r totalRange) String() string {
	switch {
	case r.tail < 0:
		return "<= " + words.Count(r.to)
	case r.tail > 0:
		return ">= " + words.Count(r.from)
	case r.from == r.to:
		return words.Count(r.from)
	default:
		return words.Count(r.from) + " to " + words.Count(r.to)
	}
}

// totalRows divides the totals of some distributions into the rows of one table.
type totalRows []totalRange

// Past mostUncut totals, each tail with a probability below thinTail becomes one row.
const (
	mostUncut = 40
	thinTail  = 1e-4
)

// newTotalRows gives each total a row if at most so many rows are needed, and
// otherwise makes up to 50 ranges of a round width. Each listed value stands
// for width totals.
func newTotalRows(most int, width int64, lists ...[]DiceChance) (rows totalRows) {
	width = max(width, 1)
	var values []int64
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, list := range lists {
		var below, all float64
		for _, c := range list {
			all += c.P
		}
		for _, c := range list {
			if below+c.P > thinTail && all-below > thinTail {
				low, high = min(low, c.Value&-width), max(high, c.Value&-width)
			}
			values, below = append(values, c.Value&-width), below+c.P
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	first, _ := slices.BinarySearch(values, low)
	last, _ := slices.BinarySearch(values, high)
	if len(values) <= mostUncut || first == 1 || low > high {
		first = 0
	}
	if len(values) <= mostUncut || last == len(values)-2 || low > high {
		last = len(values) - 1
	}
	if last-first >= most {
		rows = roundRanges(values[first:last+1], width)
		rows[0].from = max(rows[0].from, values[0])
		rows[len(rows)-1].to = min(rows[len(rows)-1].to, values[len(values)-1]+width-1)
	} else {
		for _, value := range values[first : last+1] {
			rows = append(rows, totalRange{from: value, to: value + width - 1})
		}
	}
	if len(rows) > 0 && values[0] < rows[0].from {
		rows = slices.Insert(rows, 0, totalRange{math.MinInt64, rows[0].from - 1, -1})
	}
	if len(rows) > 0 && values[len(values)-1] > rows[len(rows)-1].to {
		rows = append(rows, totalRange{rows[len(rows)-1].to + 1, math.MaxInt64, 1})
	}
	return rows
}

// roundRanges covers ascending values with equal ranges. Their width is 1, 2
// or 5 times a power of ten times the step between the values, so that each
// holds as many of them.
func roundRanges(values []int64, width int64) (rows totalRows) {
	step, low, high := big.NewInt(0), values[0], values[len(values)-1]+width-1
	for i := 1; i < len(values) && step.Cmp(big.NewInt(width)) != 0; i++ {
		step.GCD(nil, nil, step, new(big.Int).SetUint64(uint64(values[i]-values[i-1])))
	}
	size := step.Uint64()
	for factor := 0; uint64(high-low)/size >= 50; factor++ {
		size = size * [3]uint64{4, 5, 4}[factor%3] / 2
	}
	from := low
	if start := low - (low%int64(size)+int64(size))%int64(size); start <= low {
		from = start
	}
	for ; uint64(high-from) >= size; from += int64(size) {
		rows = append(rows, totalRange{from: from, to: from + int64(size) - 1})
	}
	return append(rows, totalRange{from: from, to: max(from+int64(size)-1, high)})
}

// sum returns the probability of each row.
func (rows totalRows) sum(list []DiceChance) []float64 {
	sums, row := make([]float64, len(rows)), 0
	for _, c := range list {
		for row < len(rows)-1 && c.Value > rows[row].to {
			row++
		}
		sums[row] += c.P
	}
	return sums
}

// points returns the rows that are no tails as the points of a chart. Where
// rows are ranges, each stands at its middle.
func (rows totalRows) points(values []float64, scale float64) (points []page.Point) {
	width := rows.width()
	for i, row := range rows {
		if row.tail != 0 {
			continue
		}
		start := float64(row.from)
		if i+1 < len(rows) && rows[i+1].tail == 0 { // the first range may be cut short
			start = float64(row.to) - width + 1
		}
		points = append(points, page.Point{X: start + (width-1)/2, Value: scale * values[i]})
	}
	return points
}

// width returns how many totals a full row holds.
func (rows totalRows) width() (width float64) {
	for _, row := range rows {
		if row.tail == 0 {
			width = max(width, float64(uint64(row.to-row.from))+1)
		}
	}
	return width
}

// axis returns the axis of a chart of the rows.
func (rows totalRows) axis() page.Axis {
	if width := rows.width(); width > 1 {
		return page.Axis{Label: "Total, in ranges of " + words.Fixed(width, 0), Whole: true}
	}
	return page.Axis{Label: "Total", Whole: true}
}

// folded reports whether some row holds several totals.
func (rows totalRows) folded() bool {
	return slices.ContainsFunc(rows, func(r totalRange) bool { return r.from != r.to })
}

// sharesOf returns a histogram as shares of its observations.
func sharesOf(m *results.Metric) []DiceChance {
	shares := make([]DiceChance, len(m.Histogram))
	for i, bin := range m.Histogram {
		shares[i] = DiceChance{bin[0], float64(bin[1]) / float64(m.N)}
	}
	return shares
}

// count returns the observations in each row.
func (rows totalRows) count(histogram stats.Histogram) []int64 {
	counts, row := make([]int64, len(rows)), 0
	for _, bin := range histogram {
		for row < len(rows)-1 && bin[0] > rows[row].to {
			row++
		}
		counts[row] += bin[1]
	}
	return counts
}
