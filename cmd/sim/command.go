package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gamesim/gamesim/internal/version"
)

// A command is one of sim's, with all that its help says.
type command struct {
	name     string
	operands string // what follows the name, as in the usage line; empty for nothing
	takes    operandRule
	choices  []string // the operands, if they are few
	summary  string
	about    string
	examples []string
	flags    []flagGroup
	commands []*command
	run      func(*call) error
}

// An operandRule says how many operands a command needs, and what they are. The zero rule takes any number.
type operandRule struct {
	least, most int
	what        string
}

func exactly(n int, what string) operandRule { return operandRule{n, n, what} }

func someOf(what string) operandRule { return operandRule{1, math.MaxInt, what} }

// A flagGroup is flags that the help lists under one heading.
type flagGroup struct {
	heading string
	flags   []flag
}

// A flag means the same in every command that offers it.
type flag struct {
	name    string
	aliases []string
	value   string   // the placeholder of its value; empty for a switch
	choices []string // its values, if they are few
	many    bool     // whether its repeats add up
	// once, if not empty, says why it cannot be repeated. Of any other flag the last value counts.
	once  string
	usage string
}

// boolean is the placeholder of a flag that is a switch which may be given a value.
const boolean = "BOOL"

func (f flag) isSwitch() bool { return f.value == "" || f.value == boolean }

func (f flag) names() []string { return append([]string{f.name}, f.aliases...) }

// dashed returns a flag's name as it is typed.
func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func rootCommand() *command {
	return &command{
		name:    "sim",
		summary: "play games under automated agents, and see which is better",
		examples: []string{
			"sim bulls --solver minimax -n 10000",
			"sim bulls --solver minimax,entropy",
			"sim cities solve",
			"sim dice exact 4d6kh3",
			"sim pacman -n 20",
			"sim rps -n 2",
			"sim agents",
		},
		flags: []flagGroup{{"Flags", []flag{{name: "version", usage: "print the version"}}}},
		commands: []*command{
			bullsCommand(), citiesCommand(), diceCommand(), pacmanCommand(), rpsCommand(),
			reportCommand(), compareCommand(), mergeCommand(), agentsCommand(), completionCommand(),
		},
	}
}

func (c *command) allFlags() []flag {
	var flags []flag
	for _, group := range c.flags {
		flags = append(flags, group.flags...)
	}
	return flags
}

func (c *command) flag(name string) (flag, bool) {
	flags := c.allFlags()
	if i := slices.IndexFunc(flags, func(f flag) bool { return slices.Contains(f.names(), name) }); i >= 0 {
		return flags[i], true
	}
	return flag{}, false
}

// walk visits the command and all below it, each with its full name.
func (c *command) walk(name string, visit func(name string, c *command)) {
	visit(name, c)
	for _, sub := range c.commands {
		sub.walk(name+" "+sub.name, visit)
	}
}

// dispatch finds the command that the arguments name, and runs it.
func dispatch(ctx context.Context, args []string, con console) error {
	root := rootCommand()
	if len(args) > 0 && args[0] == askCompletions {
		_, err := io.WriteString(con.stdout, strings.Join(append(completions(root, args[1:]), ""), "\n"))
		return err
	}
	line, err := parseLine(root, args)
	switch {
	case err != nil:
		return usageError{err}
	case line.version:
		_, err = fmt.Fprintln(con.stdout, "sim", version.Number)
		return err
	case line.help || line.command.run == nil:
		_, err = io.WriteString(con.stdout, line.command.help(line.name()))
		return err
	}
	app := &cli.App{
		Name: root.name, Commands: root.forCLI(con).Subcommands,
		Writer: con.stderr, ErrWriter: con.stderr, HideHelp: true, HideVersion: true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {}, // run chooses the exit code
	}
	return app.RunContext(ctx, line.ordered())
}

func (c *command) forCLI(con console) *cli.Command {
	out := &cli.Command{
		Name: c.name, Usage: c.summary, HideHelp: true, HideHelpCommand: true,
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return usageError{err} },
		Action:       func(ctx *cli.Context) error { return c.run(&call{console: con, cli: ctx}) },
	}
	// Numbers are text flags: the library would read 010 as 8 and refuse 1e6.
	for _, f := range c.allFlags() {
		switch {
		case f.isSwitch():
			out.Flags = append(out.Flags, &cli.BoolFlag{Name: f.name, Usage: f.usage})
		case f.many:
			out.Flags = append(out.Flags, &cli.StringSliceFlag{Name: f.name, Usage: f.usage, KeepSpace: true})
		default:
			out.Flags = append(out.Flags, &cli.StringFlag{Name: f.name, Usage: f.usage})
		}
	}
	for _, sub := range c.commands {
		out.Subcommands = append(out.Subcommands, sub.forCLI(con))
	}
	return out
}
