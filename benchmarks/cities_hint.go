package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gamesim/gamesim/engines/cities"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// CitiesHint judges the replies in a game of two. Its answer is a [CitiesHintAnswer].
type CitiesHint struct {
	CitiesNames
	// Played is all names so far, in order.
	Played []string `json:"played"`
	// TimeLimit leaves the replies that take longer unknown. The default is ten seconds.
	TimeLimit time.Duration `json:"-"`
}

// CitiesHintAnswer is the answer of [CitiesHint].
type CitiesHintAnswer struct {
	CitiesSource
	Letter string `json:"letter,omitempty"` // that is to be answered
	// Verdict is for the player to move: won or lost, which are Proved, or unknown.
	Verdict string `json:"verdict"`
	Proved  bool   `json:"proved"`
	// Replies has the best first: by verdict, and then by how few replies they leave.
	Replies []CitiesMove `json:"replies"`
}

// Run searches. It ends as [CitiesSolve.Run] does.
func (c CitiesHint) Run(ctx context.Context, o Options) (*results.Result, error) {
	list, source, err := c.load(ctx)
	if err != nil {
		return nil, err
	}
	board := cities.NewBoard(list)
	for i, text := range c.Played {
		name, err := board.View().Find(text)
		if err == nil {
			err = board.Play(name)
		}
		if err != nil {
			return nil, badInput(fmt.Errorf("name %d: %w", i+1, err))
		}
	}
	a := CitiesHintAnswer{CitiesSource: source, Verdict: lostMove}
	if a.Replies, err = judgeMoves(ctx, board.View(), cmp.Or(c.TimeLimit, 10*time.Second), o); err != nil {
		return nil, err
	}
	rank := func(m CitiesMove) int { return slices.Index([]string{wonMove, unknownMove, lostMove}, m.Verdict) }
	slices.SortStableFunc(a.Replies, func(x, y CitiesMove) int { return cmp.Or(rank(x)-rank(y), x.Replies-y.Replies) })
	if len(a.Replies) > 0 {
		a.Verdict = a.Replies[0].Verdict
	}
	if letter, set := board.View().Letter(); set {
		a.Letter = string(list.Rune(letter))
	}
	a.Proved = a.Verdict != unknownMove
	return searched(ctx, kindCitiesHint, c, a, source, !slices.ContainsFunc(a.Replies, func(m CitiesMove) bool { return m.Verdict == unknownMove }))
}

func citiesHintPage(_ *results.Result, c CitiesHint, a CitiesHintAnswer) (*page.Page, error) {
	p := &page.Page{Title: "Cities: a hint after " + words.Of(len(c.Played), "name", "names"), Facts: c.facts(a.CitiesSource), Data: movesData(a.Replies)}
	p.Command = command("cities hint", c.Played, c.flags())
	if len(a.Replies) == 0 {
		p.Findings = []string{fmt.Sprintf("No unused name starts with %s: the game is over.", strings.ToUpper(a.Letter))}
		return p, nil
	}
	sentence := "Try %s. Nothing is proved of it, but no other reply is proved to win."
	if a.Verdict == wonMove {
		sentence = "Play %s. It is proved to win."
	} else if a.Verdict == lostMove {
		sentence = "Every reply is proved to lose against best play. %s leaves the fewest answers."
	}
	p.Findings = []string{fmt.Sprintf(sentence, a.Replies[0].Name)}
	const most = 15
	t := page.Table{Columns: append(textColumns("Reply", "Letters", "Verdict"), numberColumns("Names like it", "Answers left")...), Note: "Names with the same two letters are alike in play."}
	for _, m := range a.Replies[:min(len(a.Replies), most)] {
		t.AddRow(m.Name, m.Pair, m.Verdict, words.Count(m.Names), words.Count(m.Replies))
	}
	if len(a.Replies) > most {
		t.Note += " --format csv lists all replies."
	}
	p.Tables = []page.Table{t}
	return p, nil
}
