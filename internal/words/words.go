// Package words writes numbers, lists and text for people to read.
package words

import (
	"math"
	"strconv"
	"strings"
)

// Or joins items as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

// And joins items as "a, b and c".
func And(items []string) string { return join(items, " and ") }

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Count writes an integer with commas between thousands.
func Count[N int | int64](n N) string { return group(strconv.FormatInt(int64(n), 10)) }

// Of writes a count with its noun: "1 guess", "2 guesses".
func Of[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// Fixed writes x with commas between thousands and this many decimals.
func Fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return group(text)
}

func group(number string) string {
	end := strings.IndexByte(number+".", '.')
	for i := end - 3; i > 0 && number[i-1] != '-'; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// Decimals returns how many decimals show the first two digits of a margin of
// error. A margin of zero gets four.
func Decimals(margin float64) int {
	if !(margin > 0) {
		return 4
	}
	return min(max(1-int(math.Floor(math.Log10(margin))), 0), 12)
}

// Percent writes a share from 0 to 1. It takes as many decimals as it needs
// to write no other share as 0% or 100%.
func Percent(share float64) string {
	if share == 0 || share == 1 {
		return Fixed(100*share, 0) + "%"
	}
	return Fixed(100*share, max(1, Decimals(100*min(share, 1-share))-1)) + "%"
}

// Chance writes a probability in percent, to two decimals or two digits. Only
// 0 and 1 are written as 0% and 100%.
func Chance(p float64) string {
	switch {
	case p == 0 || p == 1:
		return Percent(p)
	case p >= 0.99995:
		return ">99.99%"
	case p < 1e-6:
		return Power(math.Log10(p)+2) + "%"
	default:
		return Fixed(100*p, max(2, Decimals(100*p))) + "%"
	}
}

// Power writes, to two digits, the number that has this logarithm to base 10.
func Power(log10 float64) string {
	exponent := math.Floor(log10 - math.Log10(0.995))
	return strconv.FormatFloat(max(math.Pow(10, log10-exponent), 1), 'f', 1, 64) + "e" + strconv.FormatFloat(exponent, 'f', 0, 64)
}

// P writes a p-value to two digits. One too small for a float64 becomes a bound.
func P(p float64) string {
	switch {
	case p < 1e-300:
		return "<1e-300"
	case p < 0.001:
		return strings.Replace(strconv.FormatFloat(p, 'e', 1, 64), "e-0", "e-", 1)
	default:
		return strconv.FormatFloat(p, 'g', 2, 64)
	}
}

// Seconds writes a duration to about three digits, in a unit that suits it.
func Seconds(s float64) string {
	unit := "s"
	for _, smaller := range []string{"ms", "µs", "ns"} {
		if s >= 1 {
			break
		}
		s, unit = s*1000, smaller
	}
	return Fixed(s, min(Decimals(s/10), 2)) + " " + unit
}

// Shell joins words into a command line, quoting those that need it.
func Shell(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,:/=+%@"
		if arg == "" || strings.Trim(arg, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
