package benchmarks

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/suggest"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats/results"
)

// Agents lists the built-in agents. Its answer is an [AgentsAnswer].
type Agents struct {
	Game string `json:"game,omitempty"` // empty for all games
}

// AgentsAnswer is the answer of [Agents].
type AgentsAnswer struct {
	Seats []AgentsSeat `json:"seats"`
}

// An AgentsSeat is one role in a game, with the agents that can take it.
type AgentsSeat struct {
	Game   string       `json:"game"`
	Flag   string       `json:"flag"` // that names its agents on the command line
	Agents []agent.Info `json:"agents"`
}

// Run returns the list. It uses no options.
func (a Agents) Run(context.Context, Options) (*results.Result, error) {
	seats := []AgentsSeat{
		{Game: "bulls", Flag: "--solver", Agents: bullsCatalog(Options{}).Infos()},
		{Game: "cities", Flag: "--players", Agents: citiesCatalog(Options{}).Infos()},
		{Game: "pacman", Flag: "--bot", Agents: botCatalog(Options{}).Infos()},
		{Game: "pacman", Flag: "--ghosts", Agents: teamCatalog(Options{}).Infos()},
		{Game: "rps", Flag: "--strategies", Agents: rpsCatalog(Options{}).Infos()},
	}
	var games []string
	for _, s := range seats {
		games = append(games, s.Game)
	}
	if a.Game == "dice" {
		return nil, badInput(errors.New("dice have no agents: sim dice --help shows their notation"))
	}
	seats = slices.DeleteFunc(seats, func(s AgentsSeat) bool { return a.Game != "" && a.Game != s.Game })
	if len(seats) == 0 {
		return nil, badInput(suggest.Unknown("game", a.Game, slices.Compact(games)))
	}
	return newAnswer(kindAgents, a, AgentsAnswer{Seats: seats}, nil, nil)
}

func agentsPage(_ *results.Result, _ Agents, answer AgentsAnswer) (*page.Page, error) {
	p := &page.Page{
		Title: "Agents",
		Findings: []string{"Write an agent as NAME, as NAME:VALUE to set its first key, or as NAME:KEY=VALUE. " +
			"LABEL= in front renames it in the result. Commas separate several."},
		Data: page.Table{Columns: textColumns("game", "flag", "agent", "keys", "summary")},
	}
	for _, seat := range answer.Seats {
		t := page.Table{Title: "sim " + seat.Game + " " + seat.Flag, Columns: textColumns("Agent", "What it plays")}
		for _, info := range seat.Agents {
			t.AddRow(info.Name, info.Summary)
			var keys []string
			for _, param := range info.Params {
				key, usage := param.Key+"="+param.Default, param.Usage
				if param.Default == "" {
					key, usage = key+strings.ToUpper(param.Key), usage+" (required)"
				}
				t.AddRow("  :"+key, usage)
				keys = append(keys, key)
			}
			p.Data.AddRow(seat.Game, strings.TrimPrefix(seat.Flag, "--"), info.Name, strings.Join(keys, " "), info.Summary)
		}
		p.Tables = append(p.Tables, t)
	}
	return p, nil
}
