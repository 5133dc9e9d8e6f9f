package benchmarks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/gamesim/gamesim/engines/cities"
)

// A citiesSeating says who sits at which table.
type citiesSeating struct {
	players []string
	tables  [][]int // the players, in the order of play
	counted int     // how many of a table's places, from the first, are series
}

// layTables seats players in the order of their names, so that the order of a list changes nothing.
func layTables(names []string, seats int) (s citiesSeating, err error) {
	if seats < cities.MinSeats || seats > cities.MaxSeats || len(names) == 0 {
		return s, fmt.Errorf("a game has %d to %d seats, and at least one player", cities.MinSeats, cities.MaxSeats)
	}
	s.players = names
	players := make([]int, len(names))
	for i := range players {
		players[i] = i
	}
	byName := func(a, b int) int { return cmp.Compare(names[a], names[b]) }
	if len(players) < seats {
		for _, first := range players {
			others := slices.SortedFunc(slices.Values(slices.Delete(slices.Clone(players), first, first+1)), byName)
			if len(others) == 0 {
				others = players
			}
			s.tables, s.counted = append(s.tables, append([]int{first}, slices.Repeat(others, seats)[:seats-1]...)), 1
		}
		return s, nil
	}
	const most = 2000
	if combin.GeneralizedBinomial(float64(len(players)), float64(seats)) > most+0.5 {
		return s, fmt.Errorf("%d players make more than the limit of %d tables of %d: name fewer", len(players), most, seats)
	}
	s.tables, s.counted = combin.Combinations(len(players), seats), seats
	for _, table := range s.tables {
		slices.SortFunc(table, byName)
	}
	return s, nil
}

// lineUp returns a table's players from one of its places on.
func (s *citiesSeating) lineUp(table []int, first int) (l lineUp) {
	for i := range table {
		l.agents = append(l.agents, s.players[table[(first+i)%len(table)]])
	}
	l.name = strings.Join(l.agents, " vs ")
	return l
}
