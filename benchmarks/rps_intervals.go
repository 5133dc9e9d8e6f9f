package benchmarks

import (
	"slices"

	"github.com/gamesim/gamesim/stats/results"
)

// boundIntervals confines the intervals of a league's series and comparisons to
// matches of so many throws, which pay at most so much.
func boundIntervals(r *results.Result, throws, most float64) {
	for _, s := range r.Series {
		confine(s.Metrics[0].CI95, -most, most)
		for _, count := range s.Metrics[1:] {
			confine(count.CI95, 0, throws)
		}
	}
	for _, c := range r.Comparisons {
		confine(c.CI95, -2*most, 2*most)
	}
}

// narrowConstantWarning keeps the warning of returns that never varied to the
// pairings whose intervals a page rests on: those that it lists, and in a larger
// league those that set an exploitability. Among hundreds, some others always repeat by chance.
func narrowConstantWarning(d *design, r *results.Result, ranking []RPSStanding) {
	all, shown := results.Result{Series: r.Series}, results.Result{Series: r.Series}
	if len(r.Series) > mostListedPairings {
		shown.Series = slices.DeleteFunc(slices.Clone(r.Series), func(s results.Series) bool {
			return !slices.ContainsFunc(ranking, func(own RPSStanding) bool { return s.Name == pairing(own.Name, own.WorstOpponent) })
		})
	}
	shown.Series = withoutMirrors(shown.Series)
	d.warnConstant(&all)
	d.warnConstant(&shown)
	r.Warnings = append(slices.DeleteFunc(r.Warnings, func(w string) bool { return slices.Contains(all.Warnings, w) }), shown.Warnings...)
}
