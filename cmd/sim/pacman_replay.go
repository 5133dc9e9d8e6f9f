package main

import (
	"errors"

	"github.com/gamesim/gamesim/benchmarks"
)

func pacmanReplayCommand() *command {
	return &command{
		name:     "replay",
		operands: "FILE",
		summary:  "play a replay through the engine again, and check its outcome",
		about:    "No agent takes part. If the moves end otherwise than the file says, the exit code is 1.",
		examples: []string{"sim pacman record --seed 7 -o game.json", "sim pacman replay game.json -o paths.png"},
		flags:    []flagGroup{replayOutputs().flags()},
		run: func(c *call) error {
			if len(c.operands()) != 1 {
				return usageError{errors.New("sim pacman replay takes one file, which sim pacman record --out FILE.json saves")}
			}
			return c.execute(benchmarks.PacmanReplay{File: c.operands()[0]}.Run, replayOutputs(), c.operands())
		},
	}
}
