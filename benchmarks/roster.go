package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats/results"
)

// A roster is the prepared agents of a run, with the names that they have in its result.
type roster[A any] struct {
	names    []string
	prepared []agent.Prepared[A]
}

// mostAgents bounds the pairs that a run must count.
const mostAgents = 256

func checkCount(texts []string) error {
	if len(texts) > mostAgents {
		return fmt.Errorf("%d agents are too many for one run: the limit is %d", len(texts), mostAgents)
	}
	return nil
}

func labels(texts []string) (names []string) {
	for _, text := range texts {
		names = append(names, agent.Label(text))
	}
	return names
}

// prepareRoster checks all the agents before it prepares any.
func prepareRoster[S, A any](ctx context.Context, catalog agent.Catalog[S, A], setup S, texts []string) (roster[A], error) {
	if err := checkCount(texts); err != nil {
		return roster[A]{}, err
	}
	for _, text := range texts {
		if err := catalog.Check(text); err != nil {
			return roster[A]{}, err
		}
	}
	if paths := catalog.Files(texts); len(slices.DeleteFunc(paths, func(path string) bool { return path != input.Stdin })) > 1 {
		return roster[A]{}, errors.New("standard input can be read only once: save it in a file for the other agents")
	}
	names, err := agent.Labels(texts)
	if err != nil {
		return roster[A]{}, err
	}
	r := roster[A]{names: names, prepared: make([]agent.Prepared[A], len(texts))}
	for i, text := range texts {
		if err = ctx.Err(); err == nil {
			r.prepared[i], err = catalog.Prepare(ctx, setup, text)
		}
		if err != nil {
			return roster[A]{}, err
		}
	}
	return r, nil
}

// preparations returns what is saved of the agents.
func (r roster[A]) preparations() []results.Preparation {
	saved := make([]results.Preparation, len(r.names))
	for i, p := range r.prepared {
		saved[i] = results.Preparation{Agent: r.names[i], Deterministic: p.Deterministic, Digest: p.Digest, Arguments: p.Arguments, Proof: string(p.Proof)}
	}
	return saved
}

// notes returns the warnings of the agents' preparation.
func (r roster[A]) notes() (notes []string) {
	for i, p := range r.prepared {
		if p.Note != "" {
			notes = append(notes, r.names[i]+": "+p.Note)
		}
	}
	return notes
}

// deterministic reports whether none of the agents draws random numbers.
func (r roster[A]) deterministic() bool {
	return !slices.ContainsFunc(r.prepared, func(p agent.Prepared[A]) bool { return !p.Deterministic })
}

// seat builds one of each agent, for one worker.
func (r roster[A]) seat() (seated[A], error) {
	var agents seated[A]
	for i, p := range r.prepared {
		a, err := p.New()
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", r.names[i], err), agents.Close())
		}
		agents = append(agents, a)
	}
	return agents, nil
}

// seated is the agents of one worker.
type seated[A any] []A

// Close closes those that can be.
func (s seated[A]) Close() (err error) {
	for _, a := range s {
		if closer, ok := any(a).(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

// withCustom returns the agents, followed by the custom ones that they do not name.
func withCustom[A any](texts []string, custom []agent.Custom[A]) []string {
	all := slices.Clone(texts)
	for _, own := range custom {
		if !slices.ContainsFunc(texts, func(text string) bool { return agent.Name(text) == own.Name }) {
			all = append(all, own.Name)
		}
	}
	return all
}

// agentFlags returns the flags that name these agents: one list, unless an
// agent would not come out of it whole.
func agentFlags(flag string, texts []string) []string {
	if list := strings.Join(texts, ","); slices.Equal(agent.Split(list), texts) {
		return []string{flag, list}
	}
	var flags []string
	for _, text := range texts {
		flags = append(flags, flag, text)
	}
	return flags
}

// builtIn reports whether the command line knows all these agents.
func builtIn[S, A any](catalog agent.Catalog[S, A], texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return catalog.Check(text) != nil })
}
