package benchmarks_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gamesim/gamesim/benchmarks"
)

func fileOf(t testing.TB, text string) benchmarks.File {
	path := filepath.Join(t.TempDir(), "input.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return benchmarks.File{Path: path}
}

func linesOf(values []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", "\n")
}

func TestRealRolls(t *testing.T) {
	var reference struct {
		Sets []struct {
			Name, Expr    string
			First         int `json:"first_value"`
			PoolFrom      int `json:"pool_from"`
			Counts, Rolls []int
			Chi2, DF, P   float64
			Rejected      bool // at 0.0001
		}
	}
	data, _ := os.ReadFile("testdata/real_rolls.json")
	if err := json.Unmarshal(data, &reference); err != nil || len(reference.Sets) != 9 {
		t.Fatal(err)
	}
	for _, set := range reference.Sets {
		var counts strings.Builder
		for i, count := range set.Counts {
			fmt.Fprintf(&counts, "%d%s,%d\n", set.First+i, map[bool]string{true: "+"}[i > 0 && set.First+i == set.PoolFrom], count)
		}
		checks := []benchmarks.DiceCheck{{File: fileOf(t, counts.String()), Expr: set.Expr, Counts: true}}
		if set.Rolls != nil {
			checks = append(checks, benchmarks.DiceCheck{File: fileOf(t, linesOf(set.Rolls)), Expr: set.Expr})
		}
		for _, c := range checks {
			got := run(t, c, benchmarks.Options{}).Tests[0]
			if got.Name != "chi-square" || got.DF != set.DF || math.Abs(*got.Statistic-set.Chi2) > 1e-6 || math.Abs(got.P/set.P-1) > 1e-4 || got.P < 0.0001 != set.Rejected {
				t.Errorf("%s: %+v", set.Name, got)
			}
		}
	}
}

func TestVerdictsOnRealRolls(t *testing.T) {
	sorted := slices.Sorted(slices.Values(slices.Repeat([]int{1, 2, 3, 4, 5, 6}, 20)))
	for _, c := range []struct {
		text   string
		counts bool
		want   string
	}{
		{"1,100\n2,100\n3,100\n4,100\n5,100\n6,220", true, "6 came up 83.3% too often (220 times, not 120)"},
		{"1,100\n2,100\n3,100\n4,100\n5,100\n6,100", true, "That is no proof: if 6 came up in"},
		{linesOf(sorted), false, "come in streaks"},
		{"1\n2\n7\n4", false, "cannot give the 7 on line 3"},
		{"3\n5", false, "So few rolls"},
	} {
		if got := findings(t, run(t, benchmarks.DiceCheck{File: fileOf(t, c.text), Expr: "d6", Counts: c.counts}, benchmarks.Options{})); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// A fair die is accused no more often than alpha says, and the bias that a
// verdict says it would find four times in five is found at least that often.
func TestCheckHoldsItsLevelAndItsPower(t *testing.T) {
	rng, file := rand.New(rand.NewPCG(1, 2)), fileOf(t, "")
	var power *benchmarks.DicePower
	rejections := func(sixes float64) (n int) {
		for range 400 {
			log := make([]int, 300)
			for i := range log {
				if log[i] = 1 + rng.IntN(5); rng.Float64() < sixes {
					log[i] = 6
				}
			}
			os.WriteFile(file.Path, []byte(linesOf(log)), 0o666)
			r := run(t, benchmarks.DiceCheck{File: file, Expr: "d6"}, benchmarks.Options{})
			if answer, _ := benchmarks.Answer[benchmarks.DiceCheckAnswer](r); r.Rejected() {
				n++
			} else {
				power = answer.Power
			}
		}
		return n
	}
	if fair, biased := rejections(1.0/6), rejections(power.BiasedP); fair > 28 || biased < 300 || biased > 380 {
		t.Errorf("of 400, %d fair dice and %d biased ones were rejected", fair, biased)
	}
}

func TestBadCountsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1,5\n1,6": "counted on line 1", "1,5\n2,-6": "out of range", "3+,5\n4,6": "must be the highest", "1,0\n2,0": "nothing to check",
	} {
		if _, err := (benchmarks.DiceCheck{File: fileOf(t, text), Expr: "d6", Counts: true}).Run(t.Context(), benchmarks.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzDiceCheck(f *testing.F) {
	f.Add("face,count\n2,5\n7,30\n10+,9\n", true)
	f.Add("roll\n2\n12\n7\n", false)
	f.Fuzz(func(t *testing.T, text string, counts bool) {
		r, err := benchmarks.DiceCheck{File: fileOf(t, text), Expr: "2d6!", Counts: counts}.Run(t.Context(), benchmarks.Options{})
		if err == nil {
			jsonOf(t, r)
			findings(t, r)
		} else if !errors.As(err, new(*benchmarks.InputError)) {
			t.Fatal(err)
		}
	})
}
