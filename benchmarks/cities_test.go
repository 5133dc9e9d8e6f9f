package benchmarks_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats/results"
)

func tableOf(players string, seats int) benchmarks.Cities {
	return benchmarks.Cities{CitiesNames: benchmarks.CitiesNames{Top: 500}, Players: agent.Split(players), Seats: seats}
}

func TestCitiesDependsOnTheSeedAlone(t *testing.T) {
	o := benchmarks.Options{Trials: 30, Seed: 7, Workers: 1}
	for _, seats := range []int{2, 3, 6} {
		all := tableOf("search:50,random,recall:100,greedy", seats)
		if jsonOf(t, run(t, all, o)) != jsonOf(t, run(t, all, benchmarks.Options{Trials: 30, Seed: 7, Workers: 3})) {
			t.Errorf("with %d seats, the workers changed the result", seats)
		}
	}
	alone, among := run(t, tableOf("random,greedy", 2), o), run(t, tableOf("greedy,recall,random", 2), o)
	if !slices.ContainsFunc(among.Series, func(s results.Series) bool { return reflect.DeepEqual(s, alone.Series[0]) }) {
		t.Error("other players changed a table's games")
	}
}

func TestEveryGameOfCitiesHasOneWinner(t *testing.T) {
	r := run(t, tableOf("greedy,random,recall:50", 3), benchmarks.Options{Trials: 200})
	answer, _ := benchmarks.Answer[benchmarks.CitiesAnswer](r)
	var shares float64
	for _, s := range answer.Ranking {
		shares += s.WinShare
	}
	if math.Abs(shares-1) > 1e-9 || answer.Ranking[0].Name != "greedy" || answer.Ranking[2].Name != "recall:50" || answer.Lengths[0].N != 600 {
		t.Errorf("got %+v", answer.Ranking)
	}
}

func TestGreedyBeatsRandomAsPublished(t *testing.T) {
	answer, _ := benchmarks.Answer[benchmarks.CitiesAnswer](run(t, benchmarks.Cities{}, benchmarks.Options{Seed: 1}))
	if best := answer.Ranking[0]; best.Name != "greedy" || math.Abs(best.WinShare-0.918) > 0.03 {
		t.Errorf("got %+v", best)
	}
}

func TestAnOpeningThatDecidesIsPointedOut(t *testing.T) {
	c := benchmarks.Cities{CitiesNames: benchmarks.CitiesNames{File: new(fileOf(t, "Oslo\nOmsk\nKyiv\nVienna\n"))}, Players: []string{"a=search", "b=search"}}
	if got := findings(t, run(t, c, benchmarks.Options{})); !strings.Contains(got, "The opening decides nearly every game") {
		t.Error(got)
	}
}

func FuzzCityList(f *testing.F) {
	f.Add("city;people\nOslo;1\nOmsk;2\nКиїв;3\n")
	f.Fuzz(func(t *testing.T, text string) {
		names := benchmarks.CitiesNames{File: new(fileOf(t, text))}
		for _, e := range []experiment{benchmarks.CitiesList{CitiesNames: names}, benchmarks.CitiesChain{CitiesNames: names, TimeLimit: time.Second}} {
			if r, err := e.Run(t.Context(), benchmarks.Options{}); err == nil {
				findings(t, r)
			} else if !errors.As(err, new(*benchmarks.InputError)) {
				t.Fatal(err)
			}
		}
	})
}
