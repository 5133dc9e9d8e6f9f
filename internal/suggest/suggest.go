// Package suggest words the mend for a mistyped name.
package suggest

import (
	"fmt"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
)

// Nearest returns the name that typed most likely means, or "" if none is close.
func Nearest(typed string, names []string) string {
	word := []rune(strings.ToLower(typed))
	best, bestCost := "", 2*(1+len(word)/4)+1
	for _, name := range names {
		lower := strings.ToLower(name)
		cost := 2 * Distance(word, []rune(lower))
		if len(word) >= 3 && strings.HasPrefix(lower, string(word)) {
			cost = min(cost, 3) // an abbreviation ranks between one slip and two
		}
		if cost < bestCost && cost < 2*len(word) {
			best, bestCost = name, cost
		}
	}
	return best
}

// Unknown returns the error for a name that is none of the given ones. what is
// the kind of thing, such as "solver".
func Unknown(what, typed string, names []string) error {
	if near := Nearest(typed, names); near != "" {
		return fmt.Errorf("unknown %s %q: did you mean %s?", what, typed, near)
	}
	return fmt.Errorf("unknown %s %q: choose %s", what, typed, words.Or(names))
}

// Distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b. It works on runes, which the byte-wise
// string-metric libraries do not.
func Distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			cost := old[j]
			if a[i] != b[j] {
				cost = 1 + min(old[j], old[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
