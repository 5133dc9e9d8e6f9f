package benchmarks

import (
	"fmt"
	"math"
	"slices"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// leastOrdered is the fewest rolls for which the tests of their order hold their level.
const leastOrdered = 30

// testOrder tests whether a roll depends on those before it. It looks at ranks,
// or else two rare large totals that happen to be neighbours would decide it.
func (c *diceChecking) testOrder() {
	ranks := c.log.ranks
	if ranks == nil || slices.Min(ranks) == slices.Max(ranks) {
		return
	}
	// As in a cell of chi-square, five pairs of neighbours of the rarer kind must be expected.
	split := c.evenSplit()
	rarer := min(split, 1-split)
	if needed := int64(min(max(math.Ceil(round(5/(rarer*rarer))), leastOrdered), MaxTrials)); c.total.N < needed {
		c.warnings = append(c.warnings, fmt.Sprintf("The order of the rolls was not tested: that takes %s or more.", words.Count(needed)))
		return
	}
	var runs, highs int64
	for i, rank := range ranks {
		if rank > split {
			highs++
		}
		if i == 0 || rank > split != (ranks[i-1] > split) {
			runs++
		}
	}
	if lows := c.total.N - highs; min(lows, highs) >= 10 {
		c.add(results.Test{Name: "runs", Series: observedSeries}, stats.Runs(runs, lows, highs), 1)
	} else {
		c.warnings = append(c.warnings, "There is no runs test: that takes ten high rolls and ten low ones.")
	}
	correlations := stats.Autocorrelations(ranks, min(10, len(ranks)/10))
	c.add(results.Test{Name: "ljung-box", Series: observedSeries}, stats.LjungBox(correlations, c.total.N), 1)
	c.answer.Correlation = new(round(correlations[0]))
}

// ranks returns, for each of the chances, that of a lower total plus half its
// own. The ranks of a plain die are evenly spaced, and correlate as its faces do.
func (m *model) ranks() []float64 {
	ranks, below := make([]float64, len(m.chances)), 0.0
	for i, c := range m.chances {
		ranks[i], below = below+c.P/2, below+c.P
	}
	return ranks
}

// evenSplit returns the share of low rolls, which is as near to half as the totals allow.
func (m *model) evenSplit() (lows float64) {
	below := 0.0
	for _, c := range m.chances {
		if below += c.P; math.Abs(below-0.5) < math.Abs(lows-0.5)-1e-9 {
			lows = below
		}
	}
	return lows
}
