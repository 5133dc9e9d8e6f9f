package stats

// require panics unless a precondition holds. Conditions are written so that NaN fails them.
func require(holds bool, condition string) {
	if !holds {
		panic("stats: need " + condition)
	}
}
