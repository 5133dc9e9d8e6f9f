package benchmarks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/solvers/agent"
)

// largest guesses the largest secret that is still possible.
type largest struct{ bulls.Base }

func (l *largest) Guess(turn bulls.Turn) (bulls.Code, error) {
	possible := l.Game.Possible(nil, turn.History)
	return possible[len(possible)-1], nil
}

func ExampleBulls() {
	experiment := benchmarks.Bulls{
		All:     true,
		Rules:   bulls.Mastermind(),
		Solvers: []string{"minimax"},
		Custom:  []agent.Custom[bulls.Agent]{{Name: "largest", New: func() bulls.Agent { return new(largest) }, Deterministic: true}},
	}
	result, err := experiment.Run(context.Background(), benchmarks.Options{})
	if err != nil {
		log.Fatal(err)
	}
	page, err := benchmarks.Page(result)
	if err == nil {
		err = reports.Save(filepath.Join(os.TempDir(), "bulls.png"), page, reports.Picture{})
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, series := range result.Series {
		fmt.Println(series.Name, series.Metrics.Get("guesses").Sum)
	}
	// Output:
	// minimax 5801
	// largest 7471
}
