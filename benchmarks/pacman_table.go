package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/internal/runner"
	"github.com/gamesim/gamesim/internal/seed"
)

// A pacmanTable is one worker's referee and agents.
type pacmanTable struct {
	*design // of a run of many trials
	match   pacmanMatch
	names   []string
	referee *pacman.Referee
	bots    []minded[pacman.Bot]
	teams   []minded[pacman.Team]
	closers []io.Closer

	world, botSeat, teamSeat *seed.Stream
	scores                   []int64 // by team, and then by bot
}

func (m pacmanMatch) newTable(ctx context.Context, d *design, runSeed uint64, watches []*runner.Stopwatch) (*pacmanTable, error) {
	bots, err := m.bots.seat()
	if err != nil {
		return nil, err
	}
	teams, err := m.teams.seat()
	if err != nil {
		return nil, errors.Join(err, bots.Close())
	}
	if watches == nil {
		watches = make([]*runner.Stopwatch, len(bots)+len(teams))
	}
	return &pacmanTable{
		design: d, match: m, names: m.agentNames(), referee: pacman.NewReferee(m.game), closers: []io.Closer{bots, teams},
		bots: mind(ctx, bots, watches), teams: mind(ctx, teams, watches[len(bots):]), scores: make([]int64, len(bots)+len(teams)),
		world: seed.NewStream(runSeed, seed.World), botSeat: seed.NewStream(runSeed, seed.Seat(0)), teamSeat: seed.NewStream(runSeed, seed.Seat(1)),
	}, nil
}

func (t *pacmanTable) Close() error { return errors.Join(t.closers[0].Close(), t.closers[1].Close()) }

// play plays one game of one pairing.
func (t *pacmanTable) play(game int64, bot, team int) (pacman.End, error) {
	end, err := t.referee.Play(t.bots[bot].ctx, t.world.Trial(game).Uint64(),
		(*mindedBot)(&t.bots[bot]), t.botSeat.Trial(game), (*mindedTeam)(&t.teams[team]), t.teamSeat.Trial(game))
	if err != nil && t.bots[bot].ctx.Err() == nil {
		err = fmt.Errorf("%s, game %d: %w", pairing(t.match.bots.names[bot], t.match.teams.names[team]), game, err)
	}
	return end, err
}

func (t *pacmanTable) Play(trial *runner.Trial) error {
	clear(t.scores)
	for bot := range t.bots {
		for team := range t.teams {
			end, err := t.play(trial.Number, bot, team)
			if err != nil {
				return err
			}
			t.count(trial, bot*len(t.teams)+team, end)
			t.scores[team] += end.Score
			t.scores[len(t.teams)+bot] += end.Score
			countForfeit(trial, t.names[bot], end.BotForfeit)
			countForfeit(trial, t.names[len(t.bots)+team], end.TeamForfeit)
		}
	}
	for i := range t.totals {
		trial.Set(t.total(i), t.scores[i])
	}
	return nil
}

func (t *pacmanTable) count(trial *runner.Trial, series int, end pacman.End) {
	for i, value := range [...]int64{end.Score, int64(end.Levels), int64(end.Frames), int64(end.Deaths), int64(end.Dots), int64(end.GhostsEaten)} {
		trial.Set(t.tally(series, i), value)
	}
	extras, lastLife := t.extra(series, 0), end.Frames
	columns, _ := t.match.game.Maze().Size()
	for _, c := range end.Captures {
		trial.Count(extras+capturedTally, int64(c.Lasted))
		trial.Count(extras+captorTally, int64(c.Ghost))
		trial.Count(extras+deathTileTally, deathTile(c.Tile, columns))
		lastLife -= c.Lasted
	}
	if lastLife > 0 {
		trial.Count(extras+uncaughtTally, int64(lastLife))
	}
	trial.Count(extras+teamSizeTally, int64(end.NumGhosts))
	if trial.Count(extras+energizersTally, int64(end.Energizers)); end.Ending == pacman.Stalled {
		trial.Count(extras+stalledTally, 1)
	}
}

type mindedBot minded[pacman.Bot]

func (b *mindedBot) Start(start pacman.Start) error {
	b.nextGame()
	return b.agent.Start(start)
}

func (b *mindedBot) Move(turn pacman.Turn) (pacman.Direction, error) {
	if b.idle() {
		return b.agent.Move(turn)
	}
	return mindMove(&b.minder, b.agent.Move, turn)
}

func (b *mindedBot) End(end pacman.End) { b.agent.End(end) }

type mindedTeam minded[pacman.Team]

func (t *mindedTeam) Start(start pacman.Start) error {
	t.nextGame()
	return t.agent.Start(start)
}

func (t *mindedTeam) Choose(turn pacman.GhostTurn) (pacman.Direction, error) {
	if t.idle() {
		return t.agent.Choose(turn)
	}
	return mindMove(&t.minder, t.agent.Choose, turn)
}

func (t *mindedTeam) End(end pacman.End) { t.agent.End(end) }
func (t *mindedTeam) Size() int          { return pacman.TeamSize(t.agent) }
