package benchmarks_test

import (
	"testing"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/bulls"
)

func benchmarkBulls(b *testing.B, rules bulls.Rules, solver string, trials int64) {
	experiment := benchmarks.Bulls{BullsSetup: benchmarks.BullsSetup{Rules: rules, Solvers: []string{solver}}, All: trials == 0}
	var games int64
	for b.Loop() {
		r, err := experiment.Run(b.Context(), benchmarks.Options{Trials: trials, Seed: 1, Workers: 1})
		if err != nil {
			b.Fatal(err)
		}
		games += r.Played
	}
	b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
}

func BenchmarkBullsMainJob(b *testing.B) { benchmarkBulls(b, bulls.Number(), "minimax", 10_000) }
func BenchmarkBullsClassic(b *testing.B) { benchmarkBulls(b, bulls.Classic(), "minimax", 10_000) }
func BenchmarkBullsBulk(b *testing.B)    { benchmarkBulls(b, bulls.Number(), "minimax", 10_000_000) }
func BenchmarkBullsRandom(b *testing.B)  { benchmarkBulls(b, bulls.Number(), "random", 100_000) }

func BenchmarkBullsTrees(b *testing.B) {
	for _, solver := range []string{"minimax", "expected-size", "entropy", "most-parts"} {
		b.Run("5x8/"+solver, func(b *testing.B) {
			benchmarkBulls(b, bulls.Rules{Length: 5, Symbols: 8, Repeats: true, LeadingZero: true}, solver, 0)
		})
		b.Run("5x10/"+solver, func(b *testing.B) {
			benchmarkBulls(b, bulls.Rules{Length: 5, Symbols: 10, LeadingZero: true, Pool: bulls.PoolDistinct}, solver, 0)
		})
	}
}
