package input

import (
	"strconv"
	"strings"
	"unicode"
)

// number is a numeral taken apart. Its digits stay text, so nothing is rounded.
type number struct {
	sign, whole, fraction string
	exponent              int
	mark                  byte // the decimal mark, or 0
	ambiguous             bool // the mark may as well stand between thousands
}

// longestNumber bounds the work spent on a cell, in bytes.
const longestNumber = 400

func parseNumber(text string) (n number, ok bool) {
	if len(text) > longestNumber {
		return n, false
	}
	text = strings.Map(plainNumeral, text)
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		n.sign, text = "-", rest
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	e := strings.IndexAny(text, "eE")
	if e >= 0 {
		exponent, err := strconv.ParseInt(text[e+1:], 10, 16)
		if err != nil {
			return n, false
		}
		n.exponent, text = int(exponent), text[:e]
	}
	// A decimal mark comes last, and only once.
	if i := strings.LastIndexAny(text, ".,"); i >= 0 && strings.IndexByte(text, text[i]) == i {
		n.mark, n.fraction, text = text[i], text[i+1:], text[:i]
		if !allDigits(n.fraction) {
			return n, false
		}
		n.ambiguous = e < 0 && len(n.fraction) == 3 && leadsGroups(text)
		if text == "" {
			return n, true
		}
	}
	n.whole, ok = ungroup(text)
	return n, ok
}

// plainNumeral maps the typographic forms of a number's characters to ASCII.
func plainNumeral(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '\'' || r == '’' || unicode.Is(unicode.Zs, r):
		return ' '
	case r >= '＋' && r <= '９':
		return r - '０' + '0'
	}
	return r
}

// ungroup returns the digits of a whole number that may be set in threes.
func ungroup(text string) (digits string, ok bool) {
	i := strings.IndexAny(text, " .,")
	if i < 0 {
		return text, allDigits(text)
	}
	groups := strings.Split(text, text[i:i+1])
	for _, group := range groups[1:] {
		if len(group) != 3 || !allDigits(group) {
			return "", false
		}
	}
	return strings.Join(groups, ""), leadsGroups(groups[0])
}

// leadsGroups tells whether text can stand before a thousands separator.
func leadsGroups(text string) bool {
	return len(text) <= 3 && allDigits(text) && text[0] != '0'
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// decimalMark returns the one decimal mark that the rows show beyond doubt.
// If they show none it returns usual, and if they show both, 0.
func decimalMark(rows []row, usual byte) byte {
	var seen byte
	for _, r := range rows {
		for _, cell := range r.cells {
			if n, ok := parseNumber(cell.Text); ok && n.mark != 0 && !n.ambiguous {
				if seen != 0 && seen != n.mark {
					return 0
				}
				seen = n.mark
			}
		}
	}
	if seen == 0 {
		return usual
	}
	return seen
}
