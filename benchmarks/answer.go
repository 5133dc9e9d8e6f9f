package benchmarks

import (
	"encoding/json"

	"github.com/gamesim/gamesim/internal/version"
	"github.com/gamesim/gamesim/stats/results"
)

func newResult[C any](kind string, config C) (*results.Result, error) {
	saved, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	return &results.Result{Format: results.Format, Kind: kind, Version: version.Number, Config: saved, Complete: true}, nil
}

// newAnswer returns the result of a command that computes rather than samples.
// seed is nil unless the run's seed had a say in it.
func newAnswer[C, A any](kind string, config C, answer A, seed *uint64, warnings []string) (*results.Result, error) {
	r, err := newResult(kind, config)
	if err == nil {
		err = setAnswer(r, answer)
	}
	if err != nil {
		return nil, err
	}
	r.Seed, r.Warnings = seed, warnings
	return r, nil
}

// Answer returns a result's answer as the type A, such as [BullsHintAnswer].
func Answer[A any](r *results.Result) (A, error) {
	var answer A
	err := results.Decode(r.Answer, &answer)
	return answer, err
}

func setAnswer[A any](r *results.Result, answer A) (err error) {
	r.Answer, err = json.Marshal(answer)
	return err
}
