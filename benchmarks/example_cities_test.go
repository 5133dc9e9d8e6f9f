package benchmarks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/cities"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/solvers/agent"
)

// stingy draws ten names that fit, and plays the one that leaves the fewest.
type stingy struct{ cities.Base }

func (s *stingy) Move(turn cities.Turn) (cities.Name, error) {
	names := make([]cities.Name, 10)
	for i := range names {
		names[i] = turn.View.Starting(turn.Letter, s.Rand.IntN(turn.View.Left(turn.Letter)))
	}
	replies := func(n cities.Name) int { return turn.View.Left(s.List.Pair(n).Answer) }
	return slices.MinFunc(names, func(a, b cities.Name) int { return replies(a) - replies(b) }), nil
}

func ExampleCities() {
	experiment := benchmarks.Cities{
		CitiesNames: benchmarks.CitiesNames{Top: 1000},
		Players:     []string{"random"},
		Custom:      []agent.Custom[cities.Agent]{{Name: "stingy", New: func() cities.Agent { return new(stingy) }}},
	}
	result, err := experiment.Run(context.Background(), benchmarks.Options{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	page, err := benchmarks.Page(result)
	if err == nil {
		err = reports.Save(filepath.Join(os.TempDir(), "cities.png"), page, reports.Picture{})
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The better player:", result.Comparisons[0].Better)
	// Output:
	// The better player: stingy
}
