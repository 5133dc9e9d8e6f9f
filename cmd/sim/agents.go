package main

import (
	"strings"

	"github.com/gamesim/gamesim/benchmarks"
)

func agentsCommand() *command {
	return &command{
		name:     "agents",
		operands: "[GAME]",
		takes:    operandRule{0, 1, "one game, or none for all"},
		choices:  []string{"bulls", "cities", "pacman", "rps"},
		summary:  "list the agents, with their keys and defaults",
		examples: []string{"sim agents", "sim agents bulls --format json"},
		flags:    []flagGroup{outputs{}.flags()},
		run: func(c *call) error {
			return c.execute(benchmarks.Agents{Game: strings.Join(c.operands(), "")}.Run, outputs{}, nil)
		},
	}
}
