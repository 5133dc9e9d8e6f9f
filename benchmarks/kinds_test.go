package benchmarks_test

import (
	"errors"
	"io"
	"testing"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// everyKind returns small results of many kinds, as JSON.
func everyKind(f testing.TB) (texts []string) {
	few := benchmarks.CitiesNames{Top: 8}
	setup := benchmarks.BullsSetup{Rules: bulls.Plain(2, 4)}
	earlier, later := saved(f, run(f, rolls("d2"), benchmarks.Options{Trials: 30})), saved(f, run(f, rolls("d2+1"), benchmarks.Options{Trials: 30}))
	sweptLeague := league("markov:{n},random", "")
	sweptLeague.Sweep = benchmarks.Sweep{Name: "n", Values: []string{"1", "2"}}
	for _, e := range []experiment{
		benchmarks.Compare{A: earlier, B: later}, sweptLeague, benchmarks.Dice{Exprs: []string{"a={n}d2"}, Sweep: sweptLeague.Sweep},
		benchmarks.DiceExact{Exprs: []string{"{e}", "1"}, Sweep: benchmarks.Sweep{Name: "e", Values: []string{"d2", "d3"}}},
		mastermind("random", "minimax"), benchmarks.BullsTree{BullsSetup: setup},
		benchmarks.BullsHint{BullsSetup: setup, Moves: []string{"01=0,1"}}, benchmarks.BullsSolve{BullsSetup: setup, Secret: "31"},
		rolls("1d2", "1d4!"), benchmarks.DiceExact{Exprs: []string{"2d2"}, AtLeast: new(int64(3))}, benchmarks.DiceRoll{Expr: "3d2!kh1"},
		matchOf("random,greedy", "arcade,random"), benchmarks.PacmanRecord{Rules: pacman.Rules{Levels: 1}, Bot: "hold:up"},
		tableOf("greedy,random", 2), benchmarks.CitiesSolve{CitiesNames: few}, benchmarks.CitiesHint{CitiesNames: few}, benchmarks.CitiesChain{CitiesNames: few}, benchmarks.CitiesList{CitiesNames: few},
		benchmarks.DiceCharacter{}, benchmarks.DiceCharacters{Method: "1d2"},
		benchmarks.DiceCheck{File: fileOf(f, "1,9\n2,14"), Expr: "d2", Counts: true},
		benchmarks.RPSNash{File: fileOf(f, "a,b\n1,0\n0,2")},
		league("copy,random", ""), league("copy", "cycle,random"), shownMatch{league("copy", "random")},
		benchmarks.RPSAnalyze{File: fileOf(f, "me,opponent\nRRPSSRPRRPSRRPSSRPRR,SPPRSSPRSPSRPPSRRSPS")},
	} {
		texts = append(texts, jsonOf(f, run(f, e, benchmarks.Options{Trials: 5})))
	}
	return texts
}

// Any result that can be read gives a page that can be drawn, or an error.
func FuzzPage(f *testing.F) {
	for _, text := range everyKind(f) {
		f.Add(text)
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
			reports.Report{Pages: []*page.Page{p}}.HTML(io.Discard) // a chart may refuse its figures
		}
	})
}
