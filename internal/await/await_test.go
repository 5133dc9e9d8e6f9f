package await_test

import (
	"context"
	"errors"
	"testing"

	"github.com/gamesim/gamesim/internal/await"
)

func TestCallGivesUpOnWorkThatNeverEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if n, err := await.Call(ctx, func() (int, error) { return 7, nil }); n != 7 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	n, err := await.Call(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 7, nil
	})
	if n != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v", n, err)
	}
}
