// Package engines holds what the referees of all games share. Each game's
// rules are in a package below it.
//
// A game with players declares an agent's interface, of Start, one method for a
// move and End, and a Referee that plays one game after another. Structs may
// gain fields, so write their literals with keys.
//
// A type that has a constructor, such as a Game, has no useful zero value. A
// function that returns an error refuses one with it. A method that only looks
// something up checks nothing: it panics on such a value, or on an index that is
// out of range, as a slice does.
package engines

// A Forfeit is an agent's fault that costs it the current game. A referee
// makes one for an illegal move. An agent may return one as its error, also
// wrapped; any other error abandons the game, and an experiment with it.
type Forfeit struct {
	// Reason is one of a few short phrases, by which forfeits are counted.
	Reason string
	// Detail says what happened in this game.
	Detail string
}

// IllegalMove is the Reason of a move that the rules do not allow.
const IllegalMove = "illegal move"

// Error returns the reason and the detail.
func (f *Forfeit) Error() string {
	if f.Detail == "" {
		return f.Reason
	}
	return f.Reason + ": " + f.Detail
}
