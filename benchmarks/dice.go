package benchmarks

import (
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
	// Exprs are written as on the command line, such as "4d6kh3" or "axe=1d12+3". The default is [dice.StandardMethod].
	Exprs []string `json:"exprs"`
	// Alpha is the level of the tests taken together. The default is 0.0001.
	Alpha float64 `json:"alpha"`
	Sweep Sweep   `json:"sweep,omitzero"`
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
	d.Exprs = orStandard(d.Exprs)
	if err := d.Sweep.expand(termName, &d.Exprs); err != nil {
		return nil, badInput(err)
	}
	run, err := newBulkRun(ctx, d.Exprs, &d.Alpha, 1, o)
	if err != nil {
		return nil, err
	}
	run.design, run.unit = d.design(run.models()), "rolls"
	o.Games = nil
	return play(ctx, run.rolling(o.Seed, rollTotals), kindDice, d, o)
}

func (d *Dice) design(models []model) design {
	out := design{metrics: []metric{{name: "total"}}, swept: d.Sweep.names(termName)}
	for _, m := range models {
		out.series = append(out.series, lineUp{name: m.name})
	}
	out.conclude = func(r *results.Result) error {
		var tests battery
		for i, s := range r.Series {
			if m := &models[i]; m.chances != nil && !m.chiSquare(&tests, results.Test{Series: m.name}, s.Metrics[0]) {
				r.Warnings = append(r.Warnings, tooFew(m.name))
			}
		}
		r.Tests = tests.judge(d.Alpha)
		return setModels(r, out.series, models)
	}
	return out
}

// setModels gives a result of rolls its answer.
func setModels(r *results.Result, series []lineUp, models []model) error {
	var answer DiceAnswer
	for i, m := range models {
		var width int64
		if r.Played > 0 {
			width = r.Series[i].Metrics[0].BinWidth
		}
		answer.Models = append(answer.Models, m.saved(series[i].name, width))
	}
	return setAnswer(r, answer)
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
