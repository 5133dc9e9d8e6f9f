package benchmarks_test

import (
	"errors"
	"io"
	"testing"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/stats/results"
)

// Any result that can be read gives a page that can be drawn, or an error.
func FuzzPage(f *testing.F) {
	few := benchmarks.CitiesNames{Top: 8}
	setup := benchmarks.BullsSetup{Rules: bulls.Plain(2, 4)}
	for _, e := range []experiment{
		mastermind("random", "minimax"), benchmarks.BullsTree{BullsSetup: setup},
		benchmarks.BullsHint{BullsSetup: setup, Moves: []string{"01=0,1"}}, benchmarks.BullsSolve{BullsSetup: setup, Secret: "31"},
		rolls("1d2", "1d4!"), benchmarks.DiceExact{Exprs: []string{"2d2"}, AtLeast: new(int64(3))}, benchmarks.DiceRoll{Expr: "3d2!kh1"},
		matchOf("random,greedy", "arcade,random"), benchmarks.PacmanRecord{PacmanSetup: matchOf("hold:up", "arcade").PacmanSetup},
		tableOf("greedy,random", 2), benchmarks.CitiesSolve{CitiesNames: few}, benchmarks.CitiesHint{CitiesNames: few}, benchmarks.CitiesChain{CitiesNames: few}, benchmarks.CitiesList{CitiesNames: few},
		benchmarks.DiceCharacter{}, benchmarks.DiceCharacters{Method: "1d2"},
		benchmarks.DiceCheck{File: fileOf(f, "1,9\n2,14"), Expr: "d2", Counts: true},
		benchmarks.RPSNash{File: fileOf(f, "a,b\n1,0\n0,2")},
		league("copy,random", ""), league("copy", "cycle,random"), shownMatch{league("copy", "random")},
		benchmarks.RPSAnalyze{File: fileOf(f, "me,opponent\nRRPSSRPRRPSRRPSSRPRR,SPPRSSPRSPSRPPSRRSPS")},
	} {
		f.Add(jsonOf(f, run(f, e, benchmarks.Options{Trials: 5})))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := results.Parse([]byte(text))
		if err != nil {
			return
		}
		if p, err := benchmarks.Page(r); err == nil {
			if err := errors.Join(reports.Text(io.Discard, p), reports.Markdown(io.Discard, p), reports.CSV(io.Discard, p)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
