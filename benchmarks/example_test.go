package benchmarks_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/solvers/agent"
)

// largest guesses the largest secret that is still possible.
type largest struct{ game *bulls.Game }

func (l *largest) Start(start bulls.Start) error { l.game = start.Game; return nil }
func (l *largest) End(bulls.End)                 {}

func (l *largest) Guess(turn bulls.Turn) (bulls.Code, error) {
	possible := l.game.Possible(nil, turn.History)
	return possible[len(possible)-1], nil
}

func ExampleBulls() {
	experiment := benchmarks.Bulls{All: true, BullsSetup: benchmarks.BullsSetup{
		Rules:   bulls.Mastermind(),
		Solvers: []string{"minimax"},
		Custom: []agent.Custom[bulls.Agent]{
			{Name: "largest", New: func() bulls.Agent { return new(largest) }, Deterministic: true},
		},
	}}
	result, err := experiment.Run(context.Background(), benchmarks.Options{})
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
