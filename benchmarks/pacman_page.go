package benchmarks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/engines/pacman"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats"
	"github.com/gamesim/gamesim/stats/results"
)

func pacmanPage(r *results.Result, p Pacman, answer PacmanAnswer) (*page.Page, error) {
	game, err := p.newGame()
	if err = errors.Join(err, needMetrics(r.Series, pacmanMetrics()...)); err != nil {
		return nil, err
	}
	if r.State == nil || len(answer.Pairings) != len(r.Series) || len(r.State.Tallies) < len(r.Series)*len(pacmanExtras()) ||
		len(r.Series) > 0 && len(r.Series) != len(p.Bots)*len(p.Ghosts) || slices.ContainsFunc(answer.Rankings, func(r PacmanRanking) bool { return len(r.Standings) < 2 }) {
		return nil, errors.New("its series, pairings and tallies do not agree")
	}
	extent := extentOf(r, "game", "games")
	if len(r.Series) > 1 {
		extent = extentOf(r, "game a pairing", "games a pairing")
	}
	out := &page.Page{
		Title: "Pac-Man: " + extent + seedText(r), Facts: p.facts(game, r.State.Prepared),
		Command: p.command("pacman", runFlags(r), alphaFlag(p.Alpha, defaultAlpha)),
	}
	if len(r.Series) == 0 {
		return out, nil
	}
	if len(r.Series) == 1 {
		s := r.Series[0]
		out.Findings = []string{fmt.Sprintf("%s: Pac-Man scores %s and clears %s levels.", s.Name,
			meanPhrase(s.Metrics.Get("score"), "points on average"), words.Fixed(s.Metrics.Get("levels").Mean, 2))}
	}
	for _, ranking := range answer.Rankings {
		comparisons := slices.DeleteFunc(slices.Clone(r.Comparisons), func(c results.Comparison) bool { return c.Setting != ranking.Setting })
		// The bots' rankings against each team are in the matrix, so only one over all teams is spelled out.
		if ranking.Role == botRole && ranking.Against != "" && len(p.Ghosts) > 1 {
			continue
		}
		out.Findings = append(out.Findings, ranking.sentence(comparisons))
		out.Tables = append(out.Tables, standingsTable(ranking.title(), ranking.Standings, comparisons))
	}
	if len(out.Tables) > 0 && r.Played > 1 {
		out.Tables[len(out.Tables)-1].Note = fmt.Sprintf("A lead is over the next in rank, game by game. It is sure where Holm's p is below %s.", plain(p.Alpha))
	}
	out.Tables = append(out.Tables, pacmanGamesTable(r.Series), capturesTable(answer.Pairings))
	source := fmt.Sprintf("Pac-Man, %s rules; %s%s", game.Rules().Set, extent, seedText(r))
	out.Charts, out.Tests = p.charts(r, game, source), comparisonTables(r.Comparisons, p.Alpha)
	p.Sweep.addTo(out, agent.Label, source, pacmanFigures(), func(metric string) []sweepEntry { return seriesEntries(r.Series, metric, 1) })
	return out, nil
}

func (r PacmanRanking) opponent() string {
	if r.Role == teamRole {
		return cmp.Or(r.Against, "all bots")
	}
	return cmp.Or(r.Against, "all teams")
}

func (r PacmanRanking) title() string {
	if r.Role == teamRole {
		return "Teams against " + r.opponent() + ", by the mean score that they allow"
	}
	return "Bots against " + r.opponent() + ", by mean score"
}

func (r PacmanRanking) sentence(comparisons []results.Comparison) string {
	best, role, verb := r.Standings[0], "bot", "scores"
	if r.Role == teamRole {
		role, verb = "team", "allows"
	}
	place := "ranks first"
	if best.Mean == r.Standings[1].Mean {
		place = "shares first place"
	}
	text := fmt.Sprintf("Against %s, the %s %s %s: it %s %s points.", r.opponent(), role, best.Name, place, verb, words.Fixed(best.Mean, decimalsFor(cmp.Or(best.CI95, &stats.Interval{0, 100}))))
	for _, sentence := range verdicts(comparisons, []string{best.Name, r.Standings[1].Name}, "points") {
		text += " " + sentence
	}
	return text
}

func pacmanGamesTable(series []results.Series) page.Table {
	t := page.Table{Title: "Means of a game", Columns: append(textColumns("Pairing"), numberColumns("Score", "Levels", "Seconds", "Deaths", "Dots", "Worst #", "Best #")...)}
	for _, s := range series {
		mean := func(name string) float64 { return s.Metrics.Get(name).Mean }
		var worst, best string
		if score := s.Metrics.Get("score"); score.MinGame != nil && score.MaxGame != nil {
			worst, best = whole(*score.MinGame), whole(*score.MaxGame)
		}
		t.AddRow(s.Name, words.Fixed(mean("score"), 0), words.Fixed(mean("levels"), 2), words.Fixed(mean("frames")/pacman.FramesPerSecond, 0),
			words.Fixed(mean("deaths"), 2), words.Fixed(mean("dots"), 0), worst, best)
	}
	t.Note = "# is the number of the game with that score, for --show and record."
	return t
}

func capturesTable(pairings []PacmanPairing) page.Table {
	t := page.Table{
		Title: "Captures", Note: "The last column is the ghosts that Pac-Man eats on one energizer.",
		Columns: append(textColumns("Pairing"), numberColumns("Seconds to one", "% by each ghost", "Lost per energizer")...),
	}
	for _, p := range pairings {
		var seconds, eaten string
		var shares []string
		if p.FramesToCapture != nil {
			seconds = words.Fixed(*p.FramesToCapture/pacman.FramesPerSecond, 1)
			var all int64
			for _, n := range p.CapturesByGhost {
				all += n
			}
			for _, n := range p.CapturesByGhost {
				shares = append(shares, fmt.Sprintf("%3.0f", 100*float64(n)/float64(max(all, 1))))
			}
		}
		if p.GhostsPerEnergizer != nil {
			eaten = words.Fixed(*p.GhostsPerEnergizer, 2)
		}
		t.AddRow(p.Series, cmp.Or(seconds, "never"), strings.Join(shares, " "), eaten)
	}
	return t
}
