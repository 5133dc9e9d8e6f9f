package benchmarks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gamesim/gamesim/engines/rps"
	"github.com/gamesim/gamesim/internal/input"
)

// A moveLog is a person's recorded moves, in sequences that do not follow on from each other.
type moveLog struct {
	sequences []moveSequence
	reading   Reading
}

type moveSequence struct {
	own, opponent []rps.Move // the second is nil if the file has none
	single        bool       // it is made of rows with one move each
}

// appendMoves reads the words and the strings of letters in a cell. It returns the first that is neither.
func appendMoves(moves []rps.Move, text string) (_ []rps.Move, unknown string) {
	between := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;-/|.>\ufe0f", r) }
	before := len(moves)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), between) {
		if m, ok := rps.ParseWord(word); ok {
			moves = append(moves, m)
			continue
		}
		for _, letter := range word {
			m, ok := rps.ParseWord(string(letter))
			if !ok {
				if utf8.RuneCountInString(word) > 20 {
					word = string(letter)
				}
				return moves[:before], word
			}
			moves = append(moves, m)
		}
	}
	if len(moves) == before {
		return moves, text
	}
	return moves, ""
}

const (
	moveHelp    = "write R, P and S, or the words in English, Ukrainian or Russian; numbers are not read, since programs differ on them"
	ownOnlyHelp = "read only the person's moves: give --column their column and a comma, as in --column 2,"
)

func readMoves(ctx context.Context, file File) (log moveLog, err error) {
	accept := func(c input.Cell) bool {
		_, unknown := appendMoves(nil, c.Text)
		return unknown == ""
	}
	own, opponent := moveHeaders()
	fields := []input.Field{
		{What: "move", Accept: accept, Names: own, Listed: true},
		{What: "opponent's move", Accept: accept, Names: opponent, Optional: true},
	}
	var moves [2][]rps.Move
	log.reading, err = input.Read(ctx, file.source(), fields, func(r input.Record) error {
		for side := range moves {
			var unknown string
			switch moves[side], unknown = appendMoves(moves[side][:0], r.Cells[side].Text); {
			case unknown == "":
			case side == 1 && log.sequences == nil:
				return fmt.Errorf("%q is no move of the opponent's: %s. If that column holds something else, %s", unknown, moveHelp, ownOnlyHelp)
			default:
				return fmt.Errorf("%q is no move: %s", unknown, moveHelp)
			}
		}
		return log.add(moves[0], moves[1])
	})
	if err != nil && log.sequences == nil && strings.Contains(err.Error(), "no column holds") {
		err = fmt.Errorf("%w. For moves, %s", err, moveHelp)
	}
	if err == nil {
		log.splitPairs()
	}
	return log, err
}

// splitPairs takes rows that all hold two moves, such as "rock paper" or RP, for
// throws of both players. Nobody records a person in sequences so short.
func (log *moveLog) splitPairs() {
	if len(log.sequences) < 2 || log.hasOpponent() || slices.ContainsFunc(log.sequences, func(s moveSequence) bool { return len(s.own) != 2 || s.single }) {
		return
	}
	var both moveSequence
	for _, s := range log.sequences {
		both.own, both.opponent = append(both.own, s.own[0]), append(both.opponent, s.own[1])
	}
	log.sequences = []moveSequence{both}
	log.reading.Warnings = append(log.reading.Warnings,
		"Every row holds two moves, which were read as the person's and then the opponent's. If both are the person's, write one a row.")
}

func (log *moveLog) add(own, opponent []rps.Move) error {
	if len(opponent) != len(own) && (len(opponent) > 0 || log.hasOpponent()) || len(opponent) > 0 && log.sequences != nil && !log.hasOpponent() {
		return fmt.Errorf("there are %d moves, and %d of the opponent's: give both for every throw, or %s", len(own), len(opponent), ownOnlyHelp)
	}
	if last := len(log.sequences) - 1; len(own) > 1 || last < 0 || !log.sequences[last].single {
		log.sequences = append(log.sequences, moveSequence{single: len(own) == 1})
	}
	s := &log.sequences[len(log.sequences)-1]
	s.own, s.opponent = append(s.own, own...), append(s.opponent, opponent...)
	return nil
}

func (log *moveLog) hasOpponent() bool {
	return len(log.sequences) > 0 && log.sequences[0].opponent != nil
}
