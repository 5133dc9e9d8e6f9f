package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/solvers/rpsai"
)

// RPSSetup says who plays which game of rock-paper-scissors.
type RPSSetup struct {
	Rules rps.Rules `json:"rules"`
	// Variant fills in the moves and payoffs of Rules, unless it has them. Its
	// Path is rps (the default), rpsls, cyclic:N, or that of a payoff table.
	Variant File `json:"variant"`
	// Strategies are written as on the command line, such as "markov:2". The
	// default is every built-in one that can play the variant.
	Strategies []string `json:"strategies"`
	// Against, if not empty, are their only opponents, and are not ranked.
	// Otherwise each strategy meets all of them, itself included.
	Against []string `json:"against,omitempty"`
	// Custom strategies play beside Strategies, unless that or Against names them.
	Custom []agent.Custom[rps.Agent] `json:"-"`
	Sweep  Sweep                     `json:"sweep,omitzero"`
}

func rpsCatalog(o Options) agent.Catalog[*rps.Game, rps.Agent] {
	return append(rpsai.Catalog(), outsideEntry(o, newOutsideRPS))
}

// Inputs returns the paths of the files that the experiment reads.
func (s RPSSetup) Inputs() []string {
	return append(rpsCatalog(Options{}).Files(s.Sweep.repeat(agent.Label, slices.Concat(s.Strategies, s.Against))), s.Variant.Path)
}

// An rpsMatch is a setup made ready.
type rpsMatch struct {
	game *rps.Game
	roster[rps.Agent]
	rows, columns []int // the places in the roster of the strategies, and of their opponents
	warnings      []string
}

// prepare fills in the setup's defaults, checks it and prepares its strategies.
func (s *RPSSetup) prepare(ctx context.Context, o Options) (m rpsMatch, err error) {
	if err = cmp.Or(o.check(), s.Sweep.expand(agent.Label, &s.Strategies, &s.Against)); err == nil && s.Rules.Moves == nil {
		s.Variant.Path = cmp.Or(s.Variant.Path, "rps")
		s.Rules.Variant, m.warnings, err = readVariant(ctx, s.Variant)
	}
	if err == nil {
		m.game, err = rps.NewGame(s.Rules)
	}
	if err != nil {
		return m, badInput(err)
	}
	s.Rules = m.game.Rules()
	named := slices.Concat(s.Strategies, s.Against)
	if s.Strategies = slices.Concat(s.Strategies, withCustom(named, s.Custom)[len(named):]); len(s.Strategies) == 0 {
		for _, info := range rpsai.Catalog().Infos() {
			if _, err := rpsai.Catalog().Prepare(ctx, m.game, info.Name); err == nil {
				s.Strategies = append(s.Strategies, info.Name)
			}
		}
	}
	if err = s.checkPairings(); err != nil {
		return m, badInput(err)
	}
	all := slices.Clone(s.Strategies)
	for i := range all {
		m.rows = append(m.rows, i)
	}
	for _, text := range s.Against {
		i := slices.Index(s.Strategies, text)
		if i < 0 || slices.Contains(m.columns, i) {
			i, all = len(all), append(all, text)
		}
		m.columns = append(m.columns, i)
	}
	if m.columns == nil {
		m.columns = m.rows
	}
	catalog, err := rpsCatalog(o).With(s.Custom)
	if err == nil {
		m.roster, err = prepareRoster(ctx, catalog, m.game, all)
	}
	return m, badInput(err)
}

func (s RPSSetup) opponents() []string {
	if len(s.Against) > 0 {
		return s.Against
	}
	return s.Strategies
}

func (s RPSSetup) checkPairings() error {
	const most = 1 << 14
	if pairings := len(s.Strategies) * len(s.opponents()); pairings > most {
		return fmt.Errorf("%s pairings are more than the limit of %s: name fewer strategies", words.Count(pairings), words.Count(most))
	}
	return cmp.Or(checkCount(s.Strategies), checkCount(s.Against))
}

func (s RPSSetup) facts(game *rps.Game) []page.Fact {
	rules := game.Rules()
	moves := strings.Join(rules.Moves, ", ")
	if len(rules.Moves) > 9 {
		moves = words.Of(len(rules.Moves), "move", "moves")
	}
	text := fmt.Sprintf("%s (%s), %s a match", cmp.Or(input.Name(s.Variant.Path), "a custom table"), moves, words.Of(rules.Throws, "throw", "throws"))
	if rules.Noise > 0 {
		text += ", in which a hand slips with the chance " + plain(rules.Noise)
	}
	return []page.Fact{{Name: "Game", Text: text}}
}

// command returns the command line of this setup, or "" if there is none.
func (s RPSSetup) command(more ...string) string {
	if s.Variant.Path == "" || !builtIn(rpsCatalog(Options{}), slices.Concat(s.Strategies, s.Against)) {
		return ""
	}
	line := []string{"sim", "rps"}
	if !slices.EqualFunc(s.Strategies, rpsai.Catalog().Infos(), func(text string, info agent.Info) bool { return text == info.Name }) {
		line = append(line, agentFlags("--strategies", s.Sweep.collapse(agent.Label, s.Strategies))...)
	}
	if s.Against != nil {
		line = append(line, agentFlags("--against", s.Sweep.collapse(agent.Label, s.Against))...)
	}
	if s.Variant.Path != "rps" {
		line = slices.Concat(line, []string{"--variant", s.Variant.Path}, s.Variant.flags())
	}
	if s.Rules.Throws != 1000 {
		line = append(line, "--throws", whole(s.Rules.Throws))
	}
	if s.Rules.Noise > 0 {
		line = append(line, "--noise", plain(s.Rules.Noise))
	}
	return words.Shell(slices.Concat(line, s.Sweep.flags(), more))
}
