package benchmarks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/solvers/diceodds"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// DiceCheck tests real rolls against the exact odds of an expression. They are
// the series "observed" with the metric total. Its answer is a [DiceCheckAnswer].
//
// Its tests are chi-square, g-test, a binomial test for each face, and, unless
// the file holds counts, runs and ljung-box. They share the level equally, the
// faces counting as one.
type DiceCheck struct {
	File File   `json:"file"`
	Expr string `json:"expr"` // what was rolled, such as "1d20"
	// Counts says that each row is a value and how often it came up. The
	// highest value may be written 10+, for 10 or more.
	Counts bool `json:"counts"`
	// Alpha is the level of the tests taken together. The default is 0.05.
	Alpha float64 `json:"alpha"`
}

// DiceCheckAnswer is the answer of [DiceCheck].
type DiceCheckAnswer struct {
	Model   DiceModel  `json:"model"`
	Reading Reading    `json:"reading"`
	Faces   []DiceFace `json:"faces"`
	// Impossible is set if the file holds a total that the expression cannot give.
	Impossible *DiceImpossible `json:"impossible,omitempty"`
	// Power is set if there is a chi-square test and no test rejects.
	Power *DicePower `json:"power,omitempty"`
	// Correlation is that of each roll with the next, if it was tested.
	Correlation *float64 `json:"correlation,omitempty"`
}

// A DiceFace is one total, or a range of totals where they are very many or very rare.
type DiceFace struct {
	Face     string  `json:"face"` // as in the subject of its test
	Observed int64   `json:"observed"`
	Expected float64 `json:"expected"`
	// CI95 is the Clopper-Pearson interval of the share of rolls that show it.
	CI95 stats.Interval `json:"ci95"`
}

// DiceImpossible counts the rolls that cannot happen, and names the first.
type DiceImpossible struct {
	Count int64 `json:"count"`
	Value int64 `json:"value"`
	Line  int   `json:"line"`
}

// DicePower says what the chi-square test could have missed, by the example of
// one face that comes up too often at the cost of all others.
type DicePower struct {
	// Effect is the smallest bias, as Cohen's w, that it finds four times in five.
	Effect float64 `json:"effect"`
	Face   string  `json:"face"`
	P      float64 `json:"p"` // of the face, on fair dice
	// BiasedP is the face's probability under that bias, or 1 if it takes more.
	BiasedP float64 `json:"biased_p"`
	// Rolls would find, four times in five, that the face has TargetP.
	Rolls   int64   `json:"rolls"`
	TargetP float64 `json:"target_p"`
}

const observedSeries = "observed"

// Run reads the file and tests it. Only Options.Progress matters to it.
func (d DiceCheck) Run(ctx context.Context, o Options) (*results.Result, error) {
	d.Alpha = cmp.Or(d.Alpha, defaultAlpha)
	t, err := parseTerm(d.Expr)
	if err = errors.Join(err, checkAlpha(d.Alpha)); err != nil {
		return nil, badInput(err)
	}
	m, whyNot, err := newModel(ctx, t, diceodds.Full, o)
	if whyNot != "" {
		err = fmt.Errorf("the exact odds of %s are out of reach, so nothing can be checked against them: %s", t.name, whyNot)
	}
	if err != nil {
		return nil, badInput(err)
	}
	read := readRolls
	if d.Counts {
		read = readCounts
	}
	log, err := read(ctx, d.File, &m)
	if err != nil {
		return nil, badInput(err)
	}
	return await.Call(ctx, func() (*results.Result, error) { return d.judge(&m, log) })
}

// A diceChecking is the tests of one log, as they are made.
type diceChecking struct {
	*model
	battery
	log      *rollLog
	total    results.Metric
	answer   DiceCheckAnswer
	chance   []float64 // of each of the answer's faces
	warnings []string
}

func (d DiceCheck) judge(m *model, log *rollLog) (*results.Result, error) {
	c := diceChecking{model: m, log: log, total: log.tally.Describe(), warnings: append(termNotes(m.diceTerm), log.reading.Warnings...)}
	if c.total.Name = "total"; c.total.N > 1 && log.orMore == nil {
		c.total.CI95 = rounded(stats.TInterval(log.tally.Sample(), level))
	}
	if log.orMore != nil {
		c.warnings = append(c.warnings, fmt.Sprintf("The row %d+ counts as %[1]d in the observed mean, which may therefore be too low, and has no interval.", *log.orMore))
	}
	c.answer = DiceCheckAnswer{Model: m.saved(observedSeries, c.total.BinWidth), Reading: log.reading, Faces: []DiceFace{}}
	if log.impossible > 0 {
		c.add(results.Test{Name: "chi-square", Series: observedSeries}, refuted(), 1)
		c.answer.Impossible = &DiceImpossible{log.impossible, log.impossibleValue, log.impossibleLine}
	} else {
		c.testFit()
		c.testFaces()
		c.testOrder()
	}
	tests := c.battery.judge(d.Alpha)
	if fit := findTest(tests, "chi-square", observedSeries); fit != nil && !slices.ContainsFunc(tests, func(t results.Test) bool { return t.Rejected }) {
		c.findPower(fit.DF, d.Alpha)
	}
	r, err := newAnswer(kindDiceCheck, d, c.answer)
	if err == nil {
		r.Series, r.Tests, r.Warnings = []results.Series{{Name: observedSeries, Metrics: results.Metrics{c.total}}}, tests, c.warnings
	}
	return r, err
}

func (c *diceChecking) testFit() {
	cells, _ := c.cells(c.total.Histogram, c.total.BinWidth)
	if len(cells) < 2 {
		c.warnings = append(c.warnings, "There is no chi-square or G-test: those need two groups of totals, each expected five times or more.")
		return
	}
	c.add(results.Test{Name: "chi-square", Series: observedSeries}, stats.ChiSquareFit(cells), 1)
	c.add(results.Test{Name: "g-test", Series: observedSeries}, stats.GTest(cells), 1)
}

func (c *diceChecking) testFaces() {
	rows := newTotalRows(120, c.total.BinWidth, c.chances)
	if len(rows) < 2 {
		return
	}
	c.chance = rows.sum(c.chances)
	for i, count := range rows.count(c.total.Histogram) {
		p, name := min(max(c.chance[i], 1e-300), 1), rows[i].String()
		if c.log.orMore != nil && i == len(rows)-1 {
			name = ">= " + whole(rows[i].from)
		}
		c.answer.Faces = append(c.answer.Faces, DiceFace{name, count, round(p * float64(c.total.N)), *rounded(stats.ClopperPearson(count, c.total.N, level))})
		c.add(results.Test{Name: "binomial", Series: observedSeries, Subject: name},
			stats.Test{Statistic: float64(count), P: stats.BinomialTest(count, c.total.N, p)}, 1/float64(len(rows)))
	}
}

// leastOrdered is the fewest rolls for which the tests of their order hold their level.
const leastOrdered = 30

// testOrder tests whether a roll depends on those before it.
func (c *diceChecking) testOrder() {
	rolls := c.log.order
	if rolls == nil || c.total.Min == c.total.Max {
		return
	}
	if len(rolls) < leastOrdered {
		c.warnings = append(c.warnings, fmt.Sprintf("The order of the rolls was not tested: that takes %d or more.", leastOrdered))
		return
	}
	var runs, highs int64
	split := float64(c.evenSplit())
	for i, roll := range rolls {
		if roll > split {
			highs++
		}
		if i == 0 || roll > split != (rolls[i-1] > split) {
			runs++
		}
	}
	if lows := c.total.N - highs; min(lows, highs) >= 10 {
		c.add(results.Test{Name: "runs", Series: observedSeries}, stats.Runs(runs, lows, highs), 1)
	} else {
		c.warnings = append(c.warnings, "There is no runs test: that takes ten high rolls and ten low ones.")
	}
	correlations := stats.Autocorrelations(rolls, min(10, len(rolls)/10))
	c.add(results.Test{Name: "ljung-box", Series: observedSeries}, stats.LjungBox(correlations, c.total.N), 1)
	c.answer.Correlation = new(round(correlations[0]))
}

// evenSplit returns the total that comes nearest to having half of all rolls above it.
func (m *model) evenSplit() (total int64) {
	below, best := 0.0, 1.0
	for _, c := range m.chances {
		if below += c.P; math.Abs(below-0.5) < best-1e-9 {
			total, best = c.Value, math.Abs(below-0.5)
		}
	}
	return total
}

func (c *diceChecking) findPower(df, alpha float64) {
	if c.chance == nil {
		return
	}
	var weights float64
	for _, w := range c.weights {
		weights += w
	}
	// The example is the highest of the likeliest faces: on a d20, the 20.
	const power = 0.8
	face, most := len(c.chance)-1, slices.Max(c.chance)
	for c.chance[face] < most*(1-1e-9) {
		face--
	}
	p := c.chance[face]
	spread := math.Sqrt(p * (1 - p)) // moving the face by δ has the effect δ/spread
	effect := stats.ChiSquareEffect(c.total.N, df, alpha/weights, power)
	// The target is a tenth too often, or else the first power of ten that these rolls cannot see.
	shift := min(p, 1-p) / 10
	for shift >= effect*spread {
		shift /= 10
	}
	c.answer.Power = &DicePower{
		Effect: round(effect), Face: c.answer.Faces[face].Face, P: round(p), BiasedP: round(min(p+effect*spread, 1)), TargetP: round(p + shift),
		Rolls: stats.ChiSquareSampleSize(shift/spread, max(df, float64(len(c.chance)-1)), alpha/weights, power),
	}
}
