package stats

import "testing"

func TestWeightedHolm(t *testing.T) {
	// In the order of p/weight: 0.01×3, then 0.006×2/0.5, 0.02×1.5 raised to 0.03, and 0.4.
	got := WeightedHolm([]float64{0.006, 0.01, 0.4, 0.02}, []float64{0.5, 1, 0.5, 1})
	for i, want := range []float64{0.03, 0.03, 0.4, 0.03} {
		if !near(got[i], want, 1e-15) {
			t.Errorf("p %d is %v, want %v", i, got[i], want)
		}
	}
	if got := WeightedHolm([]float64{0.001, 0.5}, []float64{0.05, 0.95}); !near(got[0], 0.02, 1e-15) {
		t.Errorf("a test with a twentieth of the weight has %v", got[0])
	}
}
