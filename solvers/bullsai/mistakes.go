package bullsai

import (
	"errors"
	"slices"

	"github.com/gamesim/gamesim/engines/bulls"
)

// ErrContradiction is a solver's error when no secret fits the replies.
var ErrContradiction = errors.New("no secret fits all the replies")

// A Suspect is a reply that could be a mistake.
type Suspect struct {
	Move    int           // its place in the history, from 0
	Instead []bulls.Reply // what it could have been
}

// Mistakes returns how many replies of a history must be wrong at the least,
// and those that could be among them. It returns 0 if some secret fits them all.
func Mistakes(game *bulls.Game, history []bulls.Move) (wrong int, suspects []Suspect) {
	wrong = len(history)
	instead := make([][]bulls.Reply, len(history))
	for i := range game.NumSecrets() {
		secret, misses := game.Secret(i), 0
		for _, m := range history {
			if bulls.Score(secret, m.Guess) != m.Reply {
				misses++
			}
		}
		if misses < wrong {
			wrong = misses
			clear(instead)
		}
		if misses > wrong {
			continue
		}
		for j, m := range history {
			if r := bulls.Score(secret, m.Guess); r != m.Reply && !slices.Contains(instead[j], r) {
				instead[j] = append(instead[j], r)
			}
		}
	}
	for j, replies := range instead {
		if len(replies) > 0 {
			slices.SortFunc(replies, compareReplies)
			suspects = append(suspects, Suspect{Move: j, Instead: replies})
		}
	}
	return wrong, suspects
}
