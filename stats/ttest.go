package stats

import "math"

// A Test is the outcome of a significance test.
type Test struct {
	Statistic float64
	DF        float64 // degrees of freedom, or 0 for a test without them
	P         P
}

// PairedT tests whether at least two paired differences have the mean 0.
//
// Differences that are all the same leave t undefined. The statistic is then
// 0, and p is that of the sign test: 1 if they are 0, and otherwise 2¹⁻ⁿ.
func PairedT(differences Sample) Test {
	df := float64(differences.N - 1)
	switch {
	case differences.SD > 0:
		t := differences.Mean / differences.StdErr()
		return Test{Statistic: t, DF: df, P: studentTails(t, df)}
	case differences.Mean == 0:
		return Test{P: pOf(1)}
	default:
		return Test{P: P{Value: math.Exp2(-df), Log10: -df * math.Log10(2)}}
	}
}
