package stats

import "math"

// BinomialTails gives the reference cases the one-sided tails behind BinomialTest.
func BinomialTails(k, n int64, p float64) (atMost, atLeast float64) {
	b := newBinomial(n, p)
	return math.Exp(b.logAtMost(k)), math.Exp(b.logAtLeast(k))
}
