package pacman

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/gamesim/gamesim/engines"
)

// A Bot plays Pac-Man. For each game it gets one Start, a Move whenever the
// state [State.Asks], and one End. An error that is an [*engines.Forfeit] ends
// the game there; any other error abandons it, without End.
type Bot interface {
	Start(Start) error
	// Move returns the direction to hold until the next turn. It may point into a wall.
	Move(Turn) (Direction, error)
	End(End)
}

// A Team plays the ghosts. It is asked wherever a ghost has more than one exit.
// After an [*engines.Forfeit] its ghosts turn at random; any other error
// abandons the game, without End. A team that also has the method Size() int
// plays with that many ghosts.
type Team interface {
	Start(Start) error
	Choose(GhostTurn) (Direction, error)
	End(End)
}

// Start tells an agent that a game begins.
type Start struct {
	Game *Game
	// Rand is the agent's own generator for this game. An agent that uses no
	// other plays the same game again for the same seed.
	Rand *rand.Rand
}

// Base gives a bot or a team that embeds it all methods but that for a move, and the fields of the game's [Start].
type Base Start

// Start keeps the fields.
func (b *Base) Start(start Start) error {
	*b = Base(start)
	return nil
}

// End does nothing.
func (*Base) End(End) {}

// Turn asks a bot for its move.
type Turn struct {
	// View is valid until the game ends.
	View View
}

// An Outcome is the figures of a finished game.
type Outcome struct {
	Score       int64  `json:"score"`
	Levels      int    `json:"levels"` // cleared
	Deaths      int    `json:"deaths"`
	Frames      int    `json:"frames"`
	Dots        int    `json:"dots"` // energizers included
	Energizers  int    `json:"energizers"`
	GhostsEaten int    `json:"ghosts_eaten"`
	Ending      Ending `json:"ending"`
}

// A Capture is the end of one life.
type Capture struct {
	Frame  int  `json:"frame"`  // of the game
	Lasted int  `json:"lasted"` // the frames of the life
	Level  int  `json:"level"`
	Ghost  int  `json:"ghost"`
	Tile   Tile `json:"tile"`
}

// End tells how a game ended.
type End struct {
	Outcome
	NumGhosts int // that played
	// Captures is valid until the referee's next game.
	Captures []Capture
	// The forfeits are nil for an agent without fault.
	BotForfeit, TeamForfeit *engines.Forfeit
}

// A Referee plays games one after another. Each goroutine needs its own.
type Referee struct {
	// Observe, if not nil, sees the start of the game and the end of every frame. An error from it abandons the game.
	Observe func(View) error
	// Record, if not nil, is overwritten with the moves of each game.
	Record *Moves

	game     *Game
	state    State
	team     judgedTeam
	captures []Capture
}

// NewReferee returns a referee for the game.
func NewReferee(game *Game) *Referee { return &Referee{game: game} }

// TeamSize returns the most ghosts with which a team plays.
func TeamSize(team Team) int {
	if sized, ok := team.(interface{ Size() int }); ok {
		return sized.Size()
	}
	return MaxGhosts
}

// Play plays one game with this luck. Each agent gets its own generator.
func (r *Referee) Play(luck uint64, bot Bot, botRand *rand.Rand, team Team, teamRand *rand.Rand) (end End, err error) {
	s := &r.state
	*s, r.captures = r.game.NewState(TeamSize(team), luck), r.captures[:0]
	if r.Record != nil {
		*r.Record = Moves{Luck: luck, NumGhosts: int(s.numGhosts)}
	}
	r.team = judgedTeam{team: team, rand: teamRand, record: r.Record}
	r.team.judge(team.Start(Start{Game: r.game, Rand: teamRand}))
	if err = bot.Start(Start{Game: r.game, Rand: botRand}); err == nil {
		err = r.play(bot)
	}
	if end.Outcome = s.outcome(); err != nil {
		var forfeited bool
		if end.BotForfeit, forfeited = errors.AsType[*engines.Forfeit](err); !forfeited {
			return End{}, err
		}
		end.Ending = Forfeited
	}
	if r.team.err != nil {
		return End{}, r.team.err
	}
	end.NumGhosts, end.Captures, end.TeamForfeit = int(s.numGhosts), r.captures, r.team.forfeit
	bot.End(end)
	team.End(end)
	return end, nil
}

func (r *Referee) play(bot Bot) (err error) {
	s, input := &r.state, None
	for err = r.observe(); s.status != Over && err == nil && r.team.err == nil; {
		if s.Asks() {
			if input, err = bot.Move(Turn{View{s}}); err != nil {
				return err
			} else if input > None {
				return &engines.Forfeit{Reason: engines.IllegalMove, Detail: fmt.Sprintf("%d is no direction", input)}
			}
			if r.Record != nil {
				r.Record.Pacman = append(r.Record.Pacman, input)
			}
		}
		if r.Observe == nil {
			s.Advance(input, &r.team)
		} else {
			s.Step(input, &r.team)
			err = r.observe()
		}
		if s.status == Caught {
			r.captures = append(r.captures, Capture{int(s.frame), int(s.frame - s.began), View{s}.Level(), int(s.captor), r.game.maze.Tile(s.pacman.cell)})
		}
		s.Resume()
	}
	return err
}

func (r *Referee) observe() error {
	if r.Observe == nil {
		return nil
	}
	return r.Observe(View{&r.state})
}

func (s *State) outcome() Outcome {
	o := Outcome{s.score, int(s.cleared), int(s.deaths), int(s.frame), int(s.dotsEaten), int(s.energizers), int(s.ghostsEaten), Stalled}
	switch {
	case s.lives() == 0:
		o.Ending = OutOfLives
	case o.Levels == s.game.rules.Levels:
		o.Ending = Won
	case s.frame >= s.game.timeLimit:
		o.Ending = OutOfTime
	}
	return o
}

// A judgedTeam is a team as the model of the real game.
type judgedTeam struct {
	team    Team
	rand    *rand.Rand
	record  *Moves
	forfeit *engines.Forfeit
	err     error
}

func (j *judgedTeam) judge(err error) {
	if err != nil {
		if j.forfeit, _ = errors.AsType[*engines.Forfeit](err); j.forfeit == nil {
			j.err = err
		}
	}
}

func (j *judgedTeam) Exit(turn GhostTurn) Direction {
	exit := None
	if j.forfeit == nil && j.err == nil {
		var err error
		if exit, err = j.team.Choose(turn); err == nil && !turn.Exits.Has(exit) {
			at := turn.View.Game().maze.Tile(turn.Cell)
			err = &engines.Forfeit{Reason: engines.IllegalMove, Detail: fmt.Sprintf("ghost %d cannot leave the tile %d,%d by %v", turn.Ghost+1, at.Column, at.Row, exit)}
		}
		j.judge(err)
	}
	if j.forfeit != nil || j.err != nil {
		exit = turn.Exits.Nth(j.rand.IntN(turn.Exits.Len()))
	}
	if j.record != nil {
		j.record.Ghosts = append(j.record.Ghosts, exit)
	}
	return exit
}
