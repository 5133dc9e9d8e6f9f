package benchmarks

import (
	"context"
	"errors"
	"time"

	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/internal/seed"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/solvers/pacmanai"
	"github.com/gamesim/gamesim/stats/results"
)

// PacmanSolve plans a game against the arcade's ghosts with its random numbers
// known, which no bot may know. The engine then plays the plan. Its result is a
// replay, and its answer a [PacmanSolution]. Its setup names no agents.
type PacmanSolve struct {
	PacmanSetup
	// TimeLimit, if not 0, ends the search with the best plan so far.
	TimeLimit time.Duration `json:"-"`
}

// PacmanSolution is the answer of [PacmanSolve].
type PacmanSolution struct {
	PacmanRecording
	// Maximum is the score of every dot, ghost and fruit. It may be out of reach.
	Maximum int64 `json:"maximum"`
	// Proved says that the score is that one, so that no game scores more.
	Proved bool `json:"proved"`
}

// Run plans game 0 of the seed. If the context ends, it returns the best so far, with the context's error.
func (p PacmanSolve) Run(ctx context.Context, o Options) (*results.Result, error) {
	if len(p.Bots)+len(p.Ghosts)+len(p.CustomBots)+len(p.CustomGhosts) > 0 {
		return nil, badInput(errors.New("the solver plays Pac-Man itself, against the arcade's ghosts: name no agents"))
	}
	match, err := p.prepare(ctx, o)
	if err != nil {
		return nil, err
	}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	if p.TimeLimit > 0 {
		defer time.AfterFunc(p.TimeLimit, stop).Stop()
	}
	var progress func(done, total int64)
	if o.Progress != nil {
		progress = func(done, total int64) { o.Progress(Progress{Done: done, Total: total, Unit: "levels"}) }
	}
	solution, err := pacmanai.Solve(searching, match.setup, seed.NewStream(o.Seed, seed.World).Trial(0).Uint64(), pacmanai.Options{Workers: o.workers(), Progress: progress})
	if err != nil {
		return nil, err
	}
	finished := searching.Err() == nil
	p.Bots, p.CustomBots = []string{"solve"}, []agent.Custom[pacman.Bot]{{Name: "solve", New: solution.Bot}}
	played, err := PacmanRecord{PacmanSetup: p.PacmanSetup}.Run(context.WithoutCancel(ctx), Options{Seed: o.Seed})
	if err != nil {
		return nil, err
	}
	answer := PacmanSolution{Maximum: solution.Maximum}
	if err := results.Decode(played.Answer, &answer.PacmanRecording); err != nil {
		return nil, err
	}
	answer.Proved = answer.Score == answer.Maximum
	r, err := newAnswer(kindPacmanSolve, p, answer)
	if err != nil {
		return nil, err
	}
	if r.Seed, r.Warnings, r.Complete = &o.Seed, match.warnings, finished || answer.Proved; !r.Complete {
		r.Warnings = append(r.Warnings, "The search was stopped, so this is the best game so far. A longer --time-limit may find a better one.")
	}
	return r, ctx.Err()
}

func pacmanSolvePage(r *results.Result, p PacmanSolve, answer PacmanSolution) (*page.Page, error) {
	out, err := pacmanRecordPage(r, PacmanRecord{PacmanSetup: p.PacmanSetup}, answer.PacmanRecording)
	if err != nil {
		return nil, err
	}
	verdict := "That is every dot, ghost and fruit, so no game scores more."
	if !answer.Proved {
		verdict = "It is not proved to be the best: every dot, ghost and fruit would make " + words.Count(answer.Maximum) + "."
	}
	p.Bots, p.Ghosts = nil, nil
	out.Title, out.Command = "Pac-Man: a game planned with its luck known"+seedText(r), p.command([]string{"solve"}, runFlags(r)...)
	out.Findings = append(out.Findings, verdict)
	return out, nil
}
