package benchmarks

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// plain writes a number for a program to read.
func plain(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func whole[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// decimalsFor returns the decimals that show the narrowest of some intervals.
func decimalsFor(intervals ...*stats.Interval) int {
	margin := math.Inf(1)
	for _, i := range intervals {
		if i != nil && i[1] > i[0] {
			margin = min(margin, (i[1]-i[0])/2)
		}
	}
	if math.IsInf(margin, 1) {
		margin = 0
	}
	return words.Decimals(margin)
}

func intervalText(i stats.Interval, decimals int) string {
	return words.Fixed(i[0], decimals) + " to " + words.Fixed(i[1], decimals)
}

// intervalCell writes an interval, or why there is none.
func intervalCell(i *stats.Interval, exact bool, decimals int) string {
	switch {
	case i != nil:
		return intervalText(*i, decimals)
	case exact:
		return "exact"
	default:
		return "none"
	}
}

// meanPhrase writes a mean with a unit, and its interval in brackets.
func meanPhrase(m *results.Metric, unit string) string {
	decimals := decimalsFor(m.CI95)
	if m.Min == m.Max {
		decimals = 0
	}
	phrase := words.Fixed(m.Mean, decimals) + " " + unit
	if m.CI95 != nil {
		phrase += " (95% interval " + intervalText(*m.CI95, decimals) + ")"
	}
	return phrase
}

// shareInterval writes the interval of a share in brackets, after a space.
func shareInterval(m *results.Metric) string {
	if m.CI95 == nil {
		return ""
	}
	return fmt.Sprintf(" (95%% interval %s to %s)", words.Percent(m.CI95[0]), words.Percent(m.CI95[1]))
}

// extentOf says how many trials were played, each of which is one of some noun.
func extentOf(r *results.Result, one, many string) string {
	if r.Shard != nil {
		return fmt.Sprintf("%s of %s (%s)", words.Count(r.Played), words.Of(r.Planned, one, many), shardName(r.Shard))
	} else if !r.Complete {
		return fmt.Sprintf("%s of %s (incomplete)", words.Count(r.Played), words.Of(r.Planned, one, many))
	}
	return words.Of(r.Played, one, many)
}

// seedText names a result's seed, after a comma, if it has one.
func seedText(r *results.Result) string {
	if r.Seed == nil {
		return ""
	}
	return fmt.Sprintf(", seed %d", *r.Seed)
}
