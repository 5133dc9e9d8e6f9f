package stats

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/gamesim/gamesim/internal/check"
)

func TestHolmPAgreesWithHolm(t *testing.T) {
	check.Property(t, 500, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.OneOf(rapid.Float64Range(1e-300, 1), rapid.SampledFrom([]float64{0, 0.01, 1}))).Draw(t, "p")
		p := make([]P, len(values))
		for i, value := range values {
			p[i] = pOf(value)
		}
		got := HolmP(p)
		for i, want := range Holm(values) {
			if !near(got[i].Value, want, 1e-12) || !near(math.Pow(10, got[i].Log10), want, 1e-12) {
				t.Fatalf("p %d is %v, want %v", i, got[i], want)
			}
		}
	})
}

func TestHolmPOrdersWhatUnderflows(t *testing.T) {
	got := HolmP([]P{{0, -400}, pOf(0.5), {0, -5000}, {0, -400.01}})
	for i, want := range []P{{0, -400.01 + math.Log10(3)}, pOf(0.5), {0, -5000 + math.Log10(4)}, {0, -400.01 + math.Log10(3)}} {
		if got[i].Value != want.Value || !near(got[i].Log10, want.Log10, 1e-15) {
			t.Errorf("p %d is %v, want %v", i, got[i], want)
		}
	}
}
