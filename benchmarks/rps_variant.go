package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/input"
	"github.com/gamesim/gamesim/internal/suggest"
)

// readVariant returns a variant that has a name, or else reads its table.
func readVariant(ctx context.Context, file File) (v rps.Variant, warnings []string, err error) {
	size, cyclic := strings.CutPrefix(file.Path, "cyclic:")
	if moves, notWhole := strconv.Atoi(size); cyclic && notWhole == nil {
		v, err = rps.Cyclic(moves)
		return v, nil, err
	} else if i := slices.Index([]string{"rps", "rpsls"}, file.Path); i >= 0 {
		v, err = rps.Cyclic(3 + 2*i)
		return v, nil, err
	}
	table, err := readPayoffs(ctx, file)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(file.Path, `./\`) {
		err = fmt.Errorf("%w, or give the path of a payoff table", suggest.Unknown("variant", file.Path, []string{"rps", "rpsls", "cyclic:N"}))
	}
	if err != nil {
		return v, nil, err
	}
	if v, err = table.variant(); err == nil {
		_, err = rps.NewGame(rps.Rules{Variant: v})
	}
	if err != nil {
		return v, nil, fmt.Errorf("cannot play the table in %s: %w. sim rps nash solves any table", input.Name(file.Path), err)
	}
	return v, table.reading.Warnings, nil
}

// variant returns the table as a game. Its columns may be in another order than its rows.
func (t payoffTable) variant() (v rps.Variant, err error) {
	if v.Moves = t.rows; v.Moves == nil {
		v.Moves = rps.MoveNames(len(t.payoffs))
	}
	for _, row := range t.payoffs {
		payoffs := make([]int64, len(row))
		for j, payoff := range row {
			if payoff != math.Trunc(payoff) {
				return v, fmt.Errorf("a match counts whole points, and %v is none: multiply the table until all are whole", payoff)
			}
			if t.rows != nil && len(t.columns) == len(t.rows) {
				if j = slices.IndexFunc(t.rows, func(name string) bool { return strings.EqualFold(name, t.columns[j]) }); j < 0 {
					return v, errors.New("both players must have the same moves: name the columns as the rows are named")
				}
			}
			payoffs[j] = int64(min(max(payoff, -1e15), 1e15))
		}
		v.Payoffs = append(v.Payoffs, payoffs)
	}
	return v, nil
}
