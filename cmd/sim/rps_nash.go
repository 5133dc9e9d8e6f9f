package main

import (
	"errors"
	"slices"

	"github.com/gamesim/gamesim/benchmarks"
)

func rpsNashCommand() *command {
	offered := outputs{charts: benchmarks.RPSNash{}.Charts()}
	file := fileFlags()
	file.flags = slices.DeleteFunc(file.flags, func(f flag) bool { return f.name == "column" })
	return &command{
		name:     "nash",
		operands: "FILE",
		summary:  "find the best strategies of any zero-sum table",
		about: "FILE is text or .xlsx, or - for standard input. Each cell is what the column player pays the row player, " +
			"such as -1, 0.5 or 1/2. The first row and the first column may name the moves.",
		examples: []string{"sim rps nash table.csv", "sim rps nash table.csv -o strategies.png"},
		flags:    []flagGroup{file, offered.flags()},
		run: func(c *call) error {
			if len(c.operands()) != 1 {
				return usageError{errors.New("sim rps nash takes one file of payoffs, as in: sim rps nash table.csv")}
			}
			return c.execute(benchmarks.RPSNash{File: c.file(c.operands()[0])}.Run, offered, c.operands())
		},
	}
}
