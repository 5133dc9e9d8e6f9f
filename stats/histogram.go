package stats

// A Histogram is a sample of whole numbers, as bins in order of value.
type Histogram []Bin

// A Bin is a value, and its count above 0.
type Bin [2]int64
