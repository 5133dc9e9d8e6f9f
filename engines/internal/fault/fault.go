// Package fault words and sorts the errors that all referees meet.
package fault

import (
	"errors"
	"fmt"

	"github.com/gamesim/gamesim/engines"
)

// Split sorts an agent's error into a forfeit, which costs the agent the game,
// or an error that abandons the game. At most one of them is not nil.
func Split(err error) (forfeit *engines.Forfeit, abandon error) {
	forfeit, is := errors.AsType[*engines.Forfeit](err)
	switch {
	case !is:
		return nil, err
	case forfeit == nil:
		return nil, errors.New("an agent's error is a nil *engines.Forfeit: return a plain nil for no error")
	}
	return forfeit, nil
}

// Illegal returns the forfeit for a move that the rules do not allow.
func Illegal(detail string) error {
	return &engines.Forfeit{Reason: engines.IllegalMove, Detail: detail}
}

// NoGame returns the error of a referee that lacks what this constructor makes.
func NoGame(constructor string) error {
	return fmt.Errorf("the referee has no game: make it with NewReferee, from what %s returns", constructor)
}

// NoAgent returns the error for a seat that is empty.
func NoAgent() error { return errors.New("an agent is nil: give every seat one") }
