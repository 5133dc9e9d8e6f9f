package benchmarks

import (
	"cmp"
	"context"

	"github.com/gamesim/gamesim/engines/dice"
	"github.com/gamesim/gamesim/stats/results"
)

// Dice rolls expressions in bulk, and tests each against its exact odds with
// chi-square. Each is a series with the metric total. The default is a million
// trials, or fewer of costly expressions. Its answer is a [DiceAnswer].
//
// Rolls have no game numbers, so Options.Games is never called.
type Dice struct {
	// Exprs are written as on the command line, such as "4d6kh3" or "axe=1d12+3".
	Exprs []string `json:"exprs"`
	// Alpha is the level of the tests taken together. The default is 0.0001.
	Alpha float64 `json:"alpha"`
}

// DiceAnswer is the answer of [Dice] and [DiceCharacters].
type DiceAnswer struct {
	Models []DiceModel `json:"models"` // one for each series
}

// rollerAlpha is the default level of a test of sim's own dice, which are
// expected to pass run after run.
const rollerAlpha = 0.0001

// Run rolls the expressions.
func (d Dice) Run(ctx context.Context, o Options) (*results.Result, error) {
	d.Alpha = cmp.Or(d.Alpha, rollerAlpha)
	run, err := newBulkRun(ctx, d.Exprs, d.Alpha, 1, o)
	if err != nil {
		return nil, err
	}
	run.unit, run.metrics = "rolls", []metric{{name: "total"}}
	for _, t := range run.terms {
		run.series = append(run.series, lineUp{name: t.name})
	}
	r, err := newResult(kindDice, d)
	if err != nil {
		return nil, err
	}
	return run.roll(ctx, r, o, rollTotals, func() {
		var tests battery
		for i, t := range run.terms {
			if t.chances != nil && !t.chiSquare(&tests, results.Test{Series: t.name}, r.Series[i].Metrics[0]) {
				r.Warnings = append(r.Warnings, tooFew(t.name))
			}
		}
		r.Tests = tests.judge(d.Alpha)
	})
}

// rollTotals counts n rolls into the first of the tallies.
func rollTotals(ctx context.Context, roller *dice.Roller, n int64, tallies []*results.Tally) error {
	singles := make([]int64, 0, 1024) // totals that came one at a time
	err := roller.Tally(ctx, n, func(total, count int64) {
		if count > 1 {
			tallies[0].Add(total, count)
		} else if singles = append(singles, total); len(singles) == cap(singles) {
			tallies[0].AddAll(singles)
			singles = singles[:0]
		}
	})
	tallies[0].AddAll(singles)
	return err
}
