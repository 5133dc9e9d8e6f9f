package benchmarks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

func seriesNames(series []results.Series) []string {
	names := make([]string, len(series))
	for i, s := range series {
		names[i] = s.Name
	}
	return names
}

// needMetrics returns an error unless every series has these metrics.
func needMetrics(series []results.Series, names ...string) error {
	for _, s := range series {
		for _, name := range names {
			if m := s.Metrics.Get(name); m == nil || m.N < 1 {
				return fmt.Errorf("the series %q lacks the metric %s", s.Name, name)
			}
		}
	}
	return nil
}

// rankSeries returns the series from best to worst mean of a metric.
func rankSeries(series []results.Series, metric string, lowerIsBetter bool) []results.Series {
	ranked := slices.Clone(series)
	slices.SortStableFunc(ranked, func(a, b results.Series) int {
		if !lowerIsBetter {
			a, b = b, a
		}
		return cmp.Compare(a.Metrics.Get(metric).Mean, b.Metrics.Get(metric).Mean)
	})
	return ranked
}

// pairing names the series in which a meets b.
func pairing(a, b string) string { return a + " vs " + b }

// withoutMirrors leaves out each series that is an earlier one from the other side.
func withoutMirrors(series []results.Series) (kept []results.Series) {
	for _, s := range series {
		if len(s.Agents) != 2 || !slices.ContainsFunc(kept, func(earlier results.Series) bool { return earlier.Name == pairing(s.Agents[1], s.Agents[0]) }) {
			kept = append(kept, s)
		}
	}
	return kept
}

// histogramOf returns the bins of a tally, which may be empty.
func histogramOf(t *results.Tally) stats.Histogram {
	if t.N() == 0 {
		return nil
	}
	return t.Describe().Histogram
}

func appendOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
