package benchmarks

import (
	"fmt"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/internal/seed"
)

// A bullsTable is one worker's referee and solvers.
type bullsTable struct {
	seated[bulls.Agent]
	names       []string
	game        *bulls.Game
	all         bool
	referee     *bulls.Referee
	world, seat *seed.Stream
	timed       []mindedBulls // the same solvers, if the run is timed
	ahead       bullsDraw
}

// A bullsDraw is the secret of a trial, and its place among the game's.
type bullsDraw struct {
	trial  int64
	place  int
	secret bulls.Code
}

func (m bullsMatch) newTable(_ *design, runSeed uint64, minder minder) (*bullsTable, error) {
	agents, err := m.seat()
	if err != nil {
		return nil, err
	}
	t := &bullsTable{
		seated: agents, names: m.names, game: m.game, all: m.all, referee: bulls.NewReferee(m.game),
		world: seed.NewStream(runSeed, seed.World), seat: seed.NewStream(runSeed, seed.Seat(0)),
		ahead: bullsDraw{trial: -1},
	}
	for i, a := range agents {
		if minder.timing() {
			t.timed = append(t.timed, mindedBulls{mind(minder, i, a, a.Guess)})
		}
	}
	return t, nil
}

// draw sets t.ahead to the secret of a trial.
func (t *bullsTable) draw(trial int64) {
	var place int
	if secrets := t.game.NumSecrets(); t.all {
		place = int(min(trial, int64(secrets-1)))
	} else {
		place = t.world.Trial(trial).IntN(secrets)
	}
	t.ahead.trial, t.ahead.place, t.ahead.secret = trial, place, t.game.Secret(place)
}

func (t *bullsTable) Play(trial *runner.Trial) error {
	if t.ahead.trial != trial.Number {
		t.draw(trial.Number)
	}
	secret := t.ahead.secret
	trial.Opening = int64(t.ahead.place)
	// The processor draws the next secret while it waits on this game's moves.
	t.draw(trial.Number + 1)
	for i, solver := range t.seated {
		if t.timed != nil && t.timed[i].nextGame() {
			solver = t.timed[i]
		}
		end, err := t.referee.Play(secret, solver, t.seat.Trial(trial.Number))
		if err != nil {
			return fmt.Errorf("%s, game %d: %w", t.names[i], trial.Number, err)
		}
		var solved int64
		if end.Solved {
			solved = 1
		} else if end.Forfeit != nil {
			trial.Forfeit(t.names[i], end.Forfeit.Reason, end.Forfeit.Detail)
		}
		trial.Set(i*bullsMetrics+bullsGuesses, int64(end.Guesses))
		trial.Set(i*bullsMetrics+bullsSolved, solved)
	}
	return nil
}

// A mindedBulls plays only the games that are timed. The others are so short that the minder would slow them.
type mindedBulls struct {
	*minded[bulls.Start, bulls.End, bulls.Turn, bulls.Code]
}

func (a mindedBulls) Guess(turn bulls.Turn) (bulls.Code, error) { return a.ask(turn) }
func (a mindedBulls) Start(start bulls.Start) error             { return a.participant.Start(start) }
