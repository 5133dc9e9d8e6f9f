package bullsai

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/engines/bulls"
)

// A Tree is a strategy written out: a guess, and what to do after each reply
// that does not win.
type Tree struct {
	Guess    bulls.Code
	Branches []Branch
}

// A Branch is the part of a [Tree] that follows one reply.
type Branch struct {
	Reply bulls.Reply
	Next  *Tree
}

func (t *Tree) after(reply bulls.Reply) *Tree {
	for _, b := range t.Branches {
		if b.Reply == reply {
			return b.Next
		}
	}
	return nil
}

// Add records a won game, starting from the zero Tree. The tree is the same
// whatever the order of the games. Add fails if the game departs from a guess
// that is already recorded.
func (t *Tree) Add(moves []bulls.Move) error {
	for i, m := range moves {
		if t.Guess != (bulls.Code{}) && t.Guess != m.Guess {
			return fmt.Errorf("the solver guessed both %s and %s after the same replies, so it has no tree", t.Guess, m.Guess)
		}
		t.Guess = m.Guess
		if i == len(moves)-1 {
			break
		}
		at, found := slices.BinarySearchFunc(t.Branches, m.Reply, func(b Branch, r bulls.Reply) int {
			return compareReplies(b.Reply, r)
		})
		if !found {
			t.Branches = slices.Insert(t.Branches, at, Branch{Reply: m.Reply, Next: new(Tree)})
		}
		t = t.Branches[at].Next
	}
	return nil
}

func compareReplies(a, b bulls.Reply) int {
	return cmp.Or(cmp.Compare(a.Exact, b.Exact), cmp.Compare(a.Misplaced, b.Misplaced))
}

// Digest identifies the tree's play. It is the SHA-256, in hexadecimal, of one
// line for each secret in order: the guesses, joined by spaces.
func (t *Tree) Digest(game *bulls.Game) string {
	hash := sha256.New()
	lines := bufio.NewWriter(hash)
	for i := range game.NumSecrets() {
		secret := game.Secret(i)
		for at := t; at != nil; at = at.after(bulls.Score(secret, at.Guess)) {
			if at != t {
				lines.WriteByte(' ')
			}
			lines.WriteString(at.Guess.String())
		}
		lines.WriteByte('\n')
	}
	lines.Flush()
	return hex.EncodeToString(hash.Sum(nil))
}

// Follow returns the strategy that plays a tree. It fails unless every guess
// is legal and the tree has one branch for each possible reply and no other.
func Follow(game *bulls.Game, tree *Tree) (*Strategy, error) {
	// A faulty tree is found out before more than one game's missing branches are made.
	f := follower{strategy: newStrategy(game, tree.size()+64*(bulls.TriesCap+1))}
	f.strategy.given = true
	if err := f.follow(root, tree, nil); err != nil {
		return nil, err
	}
	return f.strategy, nil
}

// size returns the number of positions.
func (t *Tree) size() int {
	if t == nil {
		return 0
	}
	n := 1
	for _, b := range t.Branches {
		n += b.Next.size()
	}
	return n
}

type follower struct {
	strategy *Strategy
	scratch  []bulls.Code
}

func (f *follower) follow(place uint32, tree *Tree, history []bulls.Move) error {
	s := f.strategy
	rules := s.game.Rules()
	switch {
	case tree == nil:
		return fmt.Errorf("%s the tree has no guess, but the secret may be %s", where(rules, history), s.possible(place)[0])
	case len(history) == bulls.TriesCap:
		return fmt.Errorf("the tree needs more than %d guesses for %s", bulls.TriesCap, s.possible(place)[0])
	}
	if err := s.game.CheckGuess(tree.Guess, history); err != nil {
		return fmt.Errorf("%s the guess %w", where(rules, history), err)
	}
	f.scratch = s.settle(place, tree.Guess, f.scratch)
	p := &s.positions[place]
	move := func(next uint32) bulls.Move {
		return bulls.Move{Guess: tree.Guess, Reply: bulls.Score(s.possible(next)[0], tree.Guess)}
	}
	for _, b := range tree.Branches {
		next, path := p.after(b.Reply), append(history, bulls.Move{Guess: tree.Guess, Reply: b.Reply})
		switch {
		case next == root || move(next).Reply != b.Reply:
			return fmt.Errorf("%s no secret is left to find, but the tree goes on", where(rules, path))
		case s.positions[next].next.Load() != 0:
			return fmt.Errorf("%s the tree has two branches", where(rules, path))
		}
		if err := f.follow(next, b.Next, path); err != nil {
			return err
		}
	}
	for i := range uint32(bits.OnesCount64(p.replies)) {
		if next := p.next.Load() + i; s.positions[next].next.Load() == 0 {
			return f.follow(next, nil, append(history, move(next)))
		}
	}
	return nil
}

// where names a position for an error message.
func where(rules bulls.Rules, history []bulls.Move) string {
	if len(history) == 0 {
		return "at the start"
	}
	moves := make([]string, len(history))
	for i, m := range history {
		moves[i] = rules.FormatMove(m)
	}
	return "after " + strings.Join(moves, " ")
}
