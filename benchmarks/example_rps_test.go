package benchmarks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/solvers/agent"
)

// doubter expects the opponent to beat its last move, and beats that.
type doubter struct{ rps.Base }

func (d *doubter) Throw(turn rps.Turn) (rps.Move, error) {
	return d.Game.Up(d.Game.Up(turn.Own)), nil
}

func ExampleRPS() {
	experiment := benchmarks.RPS{
		Strategies: []string{"beat-last", "random"},
		Custom:     []agent.Custom[rps.Agent]{{Name: "doubter", New: func() rps.Agent { return new(doubter) }}},
	}
	result, err := experiment.Run(context.Background(), benchmarks.Options{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	page, err := benchmarks.Page(result)
	if err == nil {
		err = reports.Save(filepath.Join(os.TempDir(), "rps.png"), page, reports.Picture{Chart: "matrix"})
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, series := range result.Series {
		if series.Name == "doubter vs beat-last" {
			fmt.Println("At worst it wins", series.Metrics.Get("wins").Min, "throws of 1000.")
		}
	}
	// Output:
	// At worst it wins 999 throws of 1000.
}
