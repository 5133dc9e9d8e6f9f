package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/solvers/pacmanai"
	"github.com/gamesim/gamesim/stats/results"
)

// PacmanSetup is what every experiment on Pac-Man starts from.
type PacmanSetup struct {
	Rules pacman.Rules `json:"rules"`
	// Maze, if not empty, is the rows of a maze to play in place of the rule
	// set's own: see [pacman.ParseMaze]. Otherwise MazeFile may name a file to read them from.
	Maze     []string `json:"maze,omitempty"`
	MazeFile string   `json:"maze_file,omitempty"`
	// Bots and Ghosts are written as on the command line, such as "planner" or
	// "arcade:overflow=false". The defaults are cautious and arcade.
	Bots   []string `json:"bots"`
	Ghosts []string `json:"ghosts"`
	// Custom agents play beside Bots and Ghosts, which may also name and label them.
	CustomBots   []agent.Custom[pacman.Bot]  `json:"-"`
	CustomGhosts []agent.Custom[pacman.Team] `json:"-"`
	Sweep        Sweep                       `json:"sweep,omitzero"`
}

// A pacmanMatch is a setup made ready.
type pacmanMatch struct {
	game     *pacman.Game
	setup    pacmanai.Setup
	bots     roster[pacman.Bot]
	teams    roster[pacman.Team]
	warnings []string
}

// mostPairings bounds the series of a run.
const mostPairings = 1024

// prepare fills in the setup's defaults, checks it and prepares its agents.
func (s *PacmanSetup) prepare(ctx context.Context, o Options) (m pacmanMatch, err error) {
	if err = cmp.Or(o.check(), s.Sweep.expand(agent.Label, &s.Bots, &s.Ghosts)); err == nil && s.Maze == nil && s.MazeFile != "" {
		m.warnings, err = s.readMaze(ctx)
	}
	if err == nil {
		m.game, err = s.newGame()
	}
	if err != nil {
		return m, badInput(err)
	}
	s.Rules = m.game.Rules()
	if s.Bots = withCustom(s.Bots, s.CustomBots); len(s.Bots) == 0 {
		s.Bots = []string{"cautious"}
	}
	if s.Ghosts = withCustom(s.Ghosts, s.CustomGhosts); len(s.Ghosts) == 0 {
		s.Ghosts = []string{"arcade"}
	}
	if err = s.checkPairings(); err != nil {
		return m, badInput(err)
	}
	m.setup = pacmanai.NewSetup(m.game)
	bots, botsErr := botCatalog(o).With(s.CustomBots)
	teams, teamsErr := teamCatalog(o).With(s.CustomGhosts)
	if err = cmp.Or(botsErr, teamsErr); err == nil {
		m.bots, err = prepareRoster(ctx, bots, m.setup, s.Bots)
	}
	if err == nil {
		m.teams, err = prepareRoster(ctx, teams, m.setup, s.Ghosts)
	}
	if m.game.NumGhosts() == 0 {
		m.warnings = append(m.warnings, "The maze has no ghosts, so every team plays alike.")
	}
	return m, badInput(err)
}

func (s *PacmanSetup) checkPairings() error {
	if len(s.Bots)*len(s.Ghosts) > mostPairings {
		return fmt.Errorf("%d bots and %d teams make more than the limit of %d pairings: split the run", len(s.Bots), len(s.Ghosts), mostPairings)
	}
	return cmp.Or(checkCount(s.Bots), checkCount(s.Ghosts))
}

func (s *PacmanSetup) readMaze(ctx context.Context) (warnings []string, err error) {
	data, err := input.ReadFile(ctx, s.MazeFile)
	if err != nil {
		return nil, err
	}
	maze, notes, err := pacman.ParseMaze(string(input.Unicode(data)))
	if err != nil {
		return nil, fmt.Errorf("cannot play the maze in %s: %w", input.Name(s.MazeFile), err)
	}
	for _, note := range notes {
		warnings = append(warnings, fmt.Sprintf("In %s, %s.", input.Name(s.MazeFile), note))
	}
	s.Maze = maze.Rows()
	return warnings, nil
}

// newGame opens no file, so it also serves a saved setup.
func (s PacmanSetup) newGame() (*pacman.Game, error) {
	if s.Maze == nil {
		return pacman.NewGame(s.Rules, nil)
	}
	maze, _, err := pacman.ParseMaze(strings.Join(s.Maze, "\n"))
	if err != nil {
		return nil, fmt.Errorf("cannot play the maze: %w", err)
	}
	return pacman.NewGame(s.Rules, maze)
}

// The roles of the agents, as in [results.Setting].
const (
	botRole  = "bot"
	teamRole = "ghosts"
)

// agentNames returns the bots and then the teams, under names that tell them apart in one list.
func (m pacmanMatch) agentNames() []string {
	var all []string
	add := func(names, others []string, role string) {
		for _, name := range names {
			if slices.Contains(others, name) {
				name += " (" + role + ")"
			}
			all = append(all, name)
		}
	}
	add(m.bots.names, m.teams.names, botRole)
	add(m.teams.names, m.bots.names, teamRole)
	return all
}

func (m pacmanMatch) preparations() []results.Preparation {
	all := append(m.bots.preparations(), m.teams.preparations()...)
	for i, name := range m.agentNames() {
		all[i].Agent = name
	}
	return all
}

func pairing(bot, team string) string { return bot + " vs " + team }

// facts describes the game, and the agents that have arguments.
func (s PacmanSetup) facts(game *pacman.Game, prepared []results.Preparation) []page.Fact {
	rules, maze := game.Rules(), "the rule set's own"
	if s.Maze != nil {
		maze = cmp.Or(input.Name(s.MazeFile), "a custom one")
	}
	columns, rows := game.Maze().Size()
	levels := fmt.Sprintf("levels %d to %d", rules.StartLevel, rules.StartLevel+rules.Levels-1)
	if rules.Levels == 1 {
		levels = fmt.Sprintf("level %d", rules.StartLevel)
	}
	if rules.Set == pacman.Labyrinth {
		levels += " within three minutes"
	}
	facts := []page.Fact{
		{Name: "Rules", Text: fmt.Sprintf("%s, %s, %s, a delay of up to %s", rules.Set, levels, words.Of(rules.Lives, "life", "lives"), words.Of(*rules.MaxDelay, "frame", "frames"))},
		{Name: "Maze", Text: fmt.Sprintf("%s, %d by %d with %s", maze, columns, rows, words.Of(game.NumDots(), "dot", "dots"))},
	}
	for _, p := range prepared {
		if strings.Contains(p.Arguments, "model=") {
			facts = append(facts, page.Fact{Name: "Search", Text: p.Agent + " has " + strings.ReplaceAll(p.Arguments, ":", ", ")})
		}
	}
	return facts
}

// command returns the command line of this setup, or "" if there is none.
func (s PacmanSetup) command(subcommand []string, more ...string) string {
	if s.Maze != nil && s.MazeFile == "" || !builtIn(botCatalog(Options{}), s.Bots) || !builtIn(teamCatalog(Options{}), s.Ghosts) {
		return ""
	}
	line := slices.Concat([]string{"sim", "pacman"}, subcommand,
		agentFlags("--bot", s.Sweep.collapse(agent.Label, s.Bots)), agentFlags("--ghosts", s.Sweep.collapse(agent.Label, s.Ghosts)), s.Sweep.flags())
	add := func(flag, value, otherwise string) {
		if value != otherwise {
			line = append(line, flag, value)
		}
	}
	add("--rules", string(s.Rules.Set), string(pacman.Arcade))
	add("--maze", s.MazeFile, "")
	add("--start-level", whole(s.Rules.StartLevel), "1")
	add("--levels", whole(s.Rules.Levels), whole(pacman.LastLevel+1-s.Rules.StartLevel))
	add("--lives", whole(s.Rules.Lives), "3")
	if s.Rules.MaxDelay != nil {
		add("--max-delay", whole(*s.Rules.MaxDelay), whole(pacman.DefaultMaxDelay))
	}
	return words.Shell(append(line, more...))
}
