package benchmarks

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/solvers/agent"
)

// facts describes the setup at the head of a page.
func (s BullsSetup) facts() []page.Fact {
	r := s.Rules
	var facts []page.Fact
	if name := r.Name(); name != "" {
		facts = append(facts, page.Fact{Name: "Rules", Text: name})
	}
	secrets := fmt.Sprintf("%s (%s in all)", r.DescribeSecrets(), words.Count(r.NumSecrets()))
	guesses := "any code"
	switch r.Pool {
	case bulls.PoolDistinct:
		guesses = "any code without repeats"
	case bulls.PoolSecrets:
		guesses = "any of the secrets"
	case bulls.PoolConsistent:
		guesses = "any secret still possible"
	}
	guesses += fmt.Sprintf(" (pool %s), up to %s", r.Pool, words.Of(r.Tries(), "try", "tries"))
	if s.FirstGuess != "" {
		guesses += ", starting with " + s.FirstGuess
	}
	return append(facts, page.Fact{Name: "Secrets", Text: secrets}, page.Fact{Name: "Guesses", Text: guesses},
		page.Fact{Name: "Replies", Text: r.Replies.Describe()})
}

// rulesLine names the rules in a few words.
func rulesLine(r bulls.Rules) string {
	if name := r.Name(); name != "" {
		return name + " rules"
	}
	return fmt.Sprintf("%s, pool %s", r.DescribeSecrets(), r.Pool)
}

// command returns the command line that repeats an experiment, or "" if one of
// its solvers exists only in a Go program.
func (s BullsSetup) command(name []string, rest ...string) string {
	args := append([]string{"sim", "bulls"}, name...)
	args = append(args, ruleFlags(s.Rules)...)
	if s.FirstGuess != "" {
		args = append(args, "--first-guess", s.FirstGuess)
	}
	for _, solver := range s.Solvers {
		if bullsCatalog(Options{}).Check(solver) != nil {
			return ""
		}
	}
	return words.Shell(slices.Concat(args, agentFlags("--solver", s.Sweep.collapse(agent.Label, s.Solvers)), s.Sweep.flags(), rest))
}

// ruleFlags returns the fewest flags that choose these rules.
func ruleFlags(r bulls.Rules) []string {
	from := func(base bulls.Rules, flags ...string) []string {
		add := func(differs bool, more ...string) {
			if differs {
				flags = append(flags, more...)
			}
		}
		add(r.Repeats != base.Repeats, "--repeats="+strconv.FormatBool(r.Repeats))
		add(r.LeadingZero != base.LeadingZero, "--leading-zero="+strconv.FormatBool(r.LeadingZero))
		add(r.Pool != base.Pool, "--pool", string(r.Pool))
		add(r.MaxTries != base.MaxTries, "--max-tries", whole(r.MaxTries))
		add(r.Replies != base.Replies, "--replies", string(r.Replies))
		return flags
	}
	best := from(bulls.Plain(r.Length, r.Symbols), "--length", whole(r.Length), "--symbols", whole(r.Symbols))
	for _, base := range []bulls.Rules{bulls.Mastermind(), bulls.Classic(), bulls.CowsAndBulls(), bulls.Number()} {
		if base.Length != r.Length || base.Symbols != r.Symbols || base.Repeats != r.Repeats {
			continue
		}
		flags := from(base, "--rules", base.Name())
		if base == bulls.Number() {
			flags = flags[2:]
		}
		if len(flags) < len(best) {
			best = flags
		}
	}
	return best
}
