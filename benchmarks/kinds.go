package benchmarks

import (
	"context"
	"errors"
	"fmt"

	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// The kinds of result.
const (
	kindAgents  = "agents"
	kindCompare = "compare"

	kindBulls      = "bulls"
	kindBullsShow  = "bulls-show"
	kindBullsSolve = "bulls-solve"
	kindBullsHint  = "bulls-hint"
	kindBullsTree  = "bulls-tree"

	kindDice           = "dice"
	kindDiceRoll       = "dice-roll"
	kindDiceExact      = "dice-exact"
	kindDiceCharacter  = "dice-character"
	kindDiceCharacters = "dice-characters"
	kindDiceCheck      = "dice-check"

	kindPacman       = "pacman"
	kindPacmanShow   = "pacman-show"
	kindPacmanRecord = "pacman-record"
	kindPacmanReplay = "pacman-replay"
	kindPacmanSolve  = "pacman-solve"

	kindRPS        = "rps"
	kindRPSShow    = "rps-show"
	kindRPSAnalyze = "rps-analyze"
	kindRPSNash    = "rps-nash"

	kindCities      = "cities"
	kindCitiesShow  = "cities-show"
	kindCitiesSolve = "cities-solve"
	kindCitiesHint  = "cities-hint"
	kindCitiesChain = "cities-chain"
	kindCitiesList  = "cities-list"
)

// Page turns a result into sentences, tables and charts.
func Page(r *results.Result) (*page.Page, error) {
	var p *page.Page
	var err error
	switch r.Kind {
	case kindRPS:
		p, err = answerPage(r, rpsPage)
	case kindRPSShow:
		p, err = answerPage(r, rpsShowPage)
	case kindRPSAnalyze:
		p, err = answerPage(r, rpsAnalyzePage)
	case kindRPSNash:
		p, err = answerPage(r, rpsNashPage)
	case kindAgents:
		p, err = answerPage(r, agentsPage)
	case kindCompare:
		p, err = answerPage(r, comparePage)
	case kindBulls:
		p, err = configPage(r, bullsPage)
	case kindBullsShow:
		p, err = answerPage(r, bullsShowPage)
	case kindBullsSolve:
		p, err = answerPage(r, bullsSolvePage)
	case kindBullsHint:
		p, err = answerPage(r, bullsHintPage)
	case kindBullsTree:
		p, err = answerPage(r, bullsTreePage)
	case kindDice:
		p, err = answerPage(r, dicePage)
	case kindDiceRoll:
		p, err = answerPage(r, diceRollPage)
	case kindDiceExact:
		p, err = answerPage(r, diceExactPage)
	case kindDiceCharacter:
		p, err = answerPage(r, diceCharacterPage)
	case kindDiceCharacters:
		p, err = answerPage(r, diceCharactersPage)
	case kindDiceCheck:
		p, err = answerPage(r, diceCheckPage)
	case kindPacman:
		p, err = answerPage(r, pacmanPage)
	case kindPacmanShow:
		p, err = answerPage(r, pacmanShowPage)
	case kindPacmanRecord, kindPacmanReplay:
		p, err = answerPage(r, pacmanRecordPage)
	case kindPacmanSolve:
		p, err = answerPage(r, pacmanSolvePage)
	case kindCities:
		p, err = answerPage(r, citiesPage)
	case kindCitiesShow:
		p, err = answerPage(r, citiesShowPage)
	case kindCitiesSolve:
		p, err = answerPage(r, citiesSolvePage)
	case kindCitiesHint:
		p, err = answerPage(r, citiesHintPage)
	case kindCitiesChain:
		p, err = answerPage(r, citiesChainPage)
	case kindCitiesList:
		p, err = answerPage(r, citiesListPage)
	default:
		return nil, fmt.Errorf("unknown kind of result %q: a newer sim may read it", r.Kind)
	}
	if err != nil {
		return nil, fmt.Errorf("the result is damaged: %w", err)
	}
	if len(r.Series) > 0 || r.Planned > 0 {
		p.Data = seriesData(r.Series)
	}
	if len(r.Forfeits) > 0 {
		p.Tables = append(p.Tables, forfeitTable(r.Forfeits))
	}
	if r.Timing != nil {
		addTiming(p, r.Timing)
	}
	for _, e := range r.Exchange {
		p.Listings = append(p.Listings, exchangeListing(e))
	}
	p.Warnings = r.Warnings
	return p, nil
}

// configPage gives the result's config its type, and hands it to build.
func configPage[C any](r *results.Result, build func(*results.Result, C) (*page.Page, error)) (*page.Page, error) {
	var config C
	if err := results.Decode(r.Config, &config); err != nil {
		return nil, err
	}
	return build(r, config)
}

// answerPage does the same for the config and the answer.
func answerPage[C, A any](r *results.Result, build func(*results.Result, C, A) (*page.Page, error)) (*page.Page, error) {
	var answer A
	if err := results.Decode(r.Answer, &answer); err != nil {
		return nil, err
	}
	return configPage(r, func(r *results.Result, config C) (*page.Page, error) { return build(r, config, answer) })
}

// savedDesign returns the design of a saved run.
func savedDesign(ctx context.Context, r *results.Result) (d design, err error) {
	switch r.Kind {
	case kindBulls:
		d, err = designOf(r, (*Bulls).design)
	case kindCities:
		d, err = designOf(r, (*Cities).design)
	case kindPacman:
		d, err = designOf(r, (*Pacman).design)
	case kindRPS:
		d, err = designOf(r, (*RPS).design)
	case kindDice:
		d, err = designOf(r, func(c *Dice) (design, error) { return savedBulkDesign(ctx, c.Exprs, c.design) })
	case kindDiceCharacters:
		d, err = designOf(r, func(c *DiceCharacters) (design, error) { return savedBulkDesign(ctx, []string{c.Method}, c.design) })
	default:
		return d, fmt.Errorf("a result of the kind %s has no shards", r.Kind)
	}
	if err == nil && (len(d.series) == 0 || len(r.State.Tallies) < len(d.series)) {
		err = errors.New("its tallies are not those of its config")
	}
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("it is damaged: %w", err)
	}
	return d, err
}

func designOf[C any](r *results.Result, build func(*C) (design, error)) (design, error) {
	config := new(C)
	if err := results.Decode(r.Config, config); err != nil {
		return design{}, err
	}
	return build(config)
}
