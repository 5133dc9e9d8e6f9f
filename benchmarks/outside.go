package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/gamesim/gamesim/internal/external"
	"github.com/gamesim/gamesim/solvers/agent"
)

const outsideName = "exec"

// outsideEntry is the agent exec:COMMAND, for any game. adapt puts a program
// in the game's seat; what it returns must close the program in its own Close,
// as it does by embedding it.
func outsideEntry[S, A any](o Options, adapt func(S, *external.Program) A) agent.Entry[S, A] {
	return agent.Entry[S, A]{
		Info: agent.Info{Name: outsideName, Summary: "your own program, in any language; see docs/agents.md", Params: []agent.Param{
			{Key: "command", Usage: "the program and its arguments", File: true},
		}},
		Files: func(args agent.Args) []string { return external.Files(args.Text("command")) },
		Prepare: func(ctx context.Context, setup S, args agent.Args) (prepared agent.Prepared[A], err error) {
			command, err := external.NewCommand(ctx, args.Text("command"), cmp.Or(o.MoveTimeout, DefaultMoveTimeout))
			if err != nil {
				return prepared, err
			}
			prepared.New = func() (A, error) { return adapt(setup, command.NewProgram()), nil }
			prepared.Digest, err = command.Digest()
			return prepared, err
		},
	}
}

// anyOutside reports whether one of these agents is an outside program.
func anyOutside(texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return agent.Name(text) == outsideName })
}
