// Package engines holds what the referees of all games share. Each game's
// rules are in a package below it.
package engines

// A Forfeit is an agent's fault that costs it the current game. A referee
// makes one for an illegal move. An agent may return one as its error; any
// other error stops the whole run.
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
