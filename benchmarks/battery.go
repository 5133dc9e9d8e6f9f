package benchmarks

import (
	"fmt"
	"math"
	"slices"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

// A battery gathers the tests of a result, which share one level.
type battery struct {
	tests   []results.Test
	weights []float64
}

// add adds a test, whose names are given, and its outcome. Its weight is its
// share of the level: 1, or a part of 1 for the members of a family.
func (b *battery) add(named results.Test, outcome stats.Test, weight float64) {
	named.P, named.DF = outcome.P.Value, outcome.DF
	if !math.IsInf(outcome.P.Log10, -1) {
		named.Statistic, named.Log10P = new(round(outcome.Statistic)), new(round(outcome.P.Log10))
	}
	b.tests, b.weights = append(b.tests, named), append(b.weights, weight)
}

// refuted is the outcome of a test when something happened that cannot.
func refuted() stats.Test { return stats.Test{P: stats.P{Log10: math.Inf(-1)}} }

// judge returns the tests with Holm's correction applied.
func (b *battery) judge(alpha float64) []results.Test {
	raw := make([]float64, len(b.tests))
	for i, t := range b.tests {
		raw[i] = t.P
	}
	for i, adjusted := range stats.WeightedHolm(raw, b.weights) {
		t := &b.tests[i]
		t.P, t.PHolm, t.Rejected = round(t.P), round(adjusted), adjusted < alpha
	}
	return b.tests
}

// findTest returns the first test with these names, or nil.
func findTest(tests []results.Test, name, series string) *results.Test {
	if i := slices.IndexFunc(tests, func(t results.Test) bool { return t.Name == name && t.Series == series }); i >= 0 {
		return &tests[i]
	}
	return nil
}

// pText writes a test's p, also where that is too small for a float64.
func pText(t results.Test) string {
	switch {
	case t.Log10P == nil:
		return "0"
	case t.P < 1e-300:
		return words.Power(*t.Log10P)
	default:
		return words.P(t.P)
	}
}

// testTable lists tests, each under the name that label gives it.
func testTable(tests []results.Test, alpha float64, label func(results.Test) string) page.Table {
	t := page.Table{
		Columns: slices.Concat(textColumns("Test"), numberColumns("Statistic", "df", "p", "Holm p"), textColumns("Verdict")),
		Note:    fmt.Sprintf("A test rejects where Holm's p, which allows for all the tests, is below %s.", plain(alpha)),
	}
	for _, test := range tests {
		var statistic, df string
		if test.Statistic != nil {
			statistic = words.Fixed(*test.Statistic, 2)
		}
		if test.DF > 0 {
			df = words.Fixed(test.DF, 0)
		}
		verdict := "passes"
		if test.Rejected {
			verdict = "rejects"
		}
		t.AddRow(label(test), statistic, df, pText(test), words.P(test.PHolm), verdict)
	}
	return t
}
