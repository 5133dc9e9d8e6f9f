package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/engines/dice"
	"github.com/gamesim/gamesim/internal/await"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// DiceCharacter rolls one character. Its answer is a [DiceCharacterAnswer].
type DiceCharacter struct {
	// Method is the expression for each ability. The default is [dice.StandardMethod].
	Method string `json:"method"`
}

// DiceCharacterAnswer is the answer of [DiceCharacter].
type DiceCharacterAnswer struct {
	Method    string        `json:"method"` // canonical
	Abilities []DiceAbility `json:"abilities"`
	HitPoints int64         `json:"hitpoints"`
}

// A DiceAbility is one line of a character's sheet.
type DiceAbility struct {
	Name     string      `json:"name"`
	Score    int64       `json:"score"`
	Modifier int64       `json:"modifier"`
	Pools    []dice.Pool `json:"pools"`
}

// Run rolls the character. Only Options.Seed matters to it.
func (d DiceCharacter) Run(ctx context.Context, o Options) (*results.Result, error) {
	d.Method = cmp.Or(d.Method, dice.StandardMethod)
	t, roller, err := showingRoller(d.Method, dice.Abilities, o)
	if err != nil {
		return nil, err
	}
	c, err := await.Call(ctx, roller.Character)
	if err != nil {
		return nil, err
	}
	answer := DiceCharacterAnswer{Method: t.String(), HitPoints: dice.HitPoints(c[dice.Constitution].Total)}
	for ability, roll := range c {
		answer.Abilities = append(answer.Abilities, DiceAbility{dice.Ability(ability).String(), roll.Total, dice.Modifier(roll.Total), roll.Pools})
	}
	return newAnswer(kindDiceCharacter, d, answer, &o.Seed, termNotes(t))
}

func diceCharacterPage(r *results.Result, d DiceCharacter, answer DiceCharacterAnswer) (*page.Page, error) {
	p := &page.Page{
		Title: "Dice: a character" + seedText(r), Facts: []page.Fact{readAs(d.Method, answer.Method)},
		Command:  command("dice character", []string{"--method", d.Method}, runFlags(r)),
		Findings: []string{fmt.Sprintf("Hit points: %d, which is 10 plus the constitution modifier.", answer.HitPoints)},
		Data:     page.Table{Columns: append(textColumns("ability"), numberColumns("score", "modifier")...)},
	}
	t, marks := page.Table{Columns: slices.Concat(textColumns("Ability"), numberColumns("Score", "Modifier"), textColumns("Dice"))}, new(diceMarks)
	for _, a := range answer.Abilities {
		var pools []string
		for _, pool := range a.Pools {
			pools = append(pools, marks.pool(pool))
		}
		t.AddRow(a.Name, whole(a.Score), fmt.Sprintf("%+d", a.Modifier), strings.Join(pools, "; "))
		p.Data.AddRow(a.Name, whole(a.Score), whole(a.Modifier))
	}
	p.Data.AddRow("hitpoints", whole(answer.HitPoints), "")
	t.Note = marks.legend()
	p.Tables = []page.Table{t}
	return p, nil
}
