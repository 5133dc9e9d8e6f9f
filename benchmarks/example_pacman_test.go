package benchmarks_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/reports"
	"github.com/gamesim/gamesim/solvers/agent"
)

// nibbler turns towards a dot that is next to him, and otherwise goes anywhere but back.
type nibbler struct{ pacman.Base }

func (n *nibbler) Move(turn pacman.Turn) (pacman.Direction, error) {
	maze := n.Game.Maze()
	cell, heading := turn.View.Pacman()
	for exit := range maze.Exits(cell).All {
		if turn.View.HasDot(maze.Next(cell, exit)) {
			return exit, nil
		}
	}
	onward := cmp.Or(maze.Exits(cell).Without(heading.Opposite()), maze.Exits(cell))
	return onward.Nth(n.Rand.IntN(onward.Len())), nil
}

// pack sends every ghost straight at him, unless it is frightened.
type pack struct{ pacman.Base }

func (p *pack) Choose(turn pacman.GhostTurn) (pacman.Direction, error) {
	if turn.Instinct != pacman.None {
		return turn.Instinct, nil
	}
	return p.Game.Maze().Nearest(turn.Cell, turn.Exits, turn.View.PacmanPixel().Tile()), nil
}

func ExamplePacman() {
	experiment := benchmarks.Pacman{
		Bots:         []string{"random"},
		Ghosts:       []string{"random"},
		CustomBots:   []agent.Custom[pacman.Bot]{{Name: "nibbler", New: func() pacman.Bot { return new(nibbler) }}},
		CustomGhosts: []agent.Custom[pacman.Team]{{Name: "pack", New: func() pacman.Team { return new(pack) }}},
	}
	result, err := experiment.Run(context.Background(), benchmarks.Options{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	page, err := benchmarks.Page(result)
	if err == nil {
		err = reports.Save(filepath.Join(os.TempDir(), "pacman.png"), page, reports.Picture{})
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range result.Comparisons {
		if c.Against == "" { // over all opponents
			fmt.Println(c.Role+":", c.Better)
		}
	}
	// Output:
	// ghosts: pack
	// bot: nibbler
}
