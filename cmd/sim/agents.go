package main

import (
	"errors"

	"github.com/gamesim/gamesim/benchmarks"
)

func agentsCommand() *command {
	return &command{
		name:     "agents",
		operands: "[GAME]",
		choices:  []string{"bulls", "cities", "pacman", "rps"},
		summary:  "list the agents, with their keys and defaults",
		examples: []string{"sim agents", "sim agents bulls --format json"},
		flags:    []flagGroup{outputs{}.flags()},
		run: func(c *call) error {
			var list benchmarks.Agents
			if games := c.operands(); len(games) > 1 {
				c.fail(errors.New("sim agents takes one game, or none for all"))
			} else if len(games) == 1 {
				list.Game = games[0]
			}
			return c.execute(list.Run, outputs{}, nil)
		},
	}
}
