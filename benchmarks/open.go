package benchmarks

import (
	"context"
	"fmt"

	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/stats/results"
)

// Open reads a saved result. It starts no program and opens no other file, whatever the result names.
func Open(ctx context.Context, path string) (*results.Result, error) {
	data, err := input.ReadFile(ctx, path)
	if err != nil {
		return nil, badInput(err)
	}
	return parseResult(ctx, path, data)
}

func parseResult(ctx context.Context, path string, data []byte) (*results.Result, error) {
	r, err := await.Call(ctx, func() (*results.Result, error) { return results.Parse(input.Unicode(data)) })
	if err != nil {
		return nil, badInput(fmt.Errorf("cannot open %s: %w", input.Name(path), err))
	}
	return r, nil
}
