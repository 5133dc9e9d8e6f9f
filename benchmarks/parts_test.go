package benchmarks_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/stats/results"
)

// sampled returns one experiment of every kind that has trials, with a number of them.
func sampled() (all []experiment, trials []int64) {
	every := mastermind("minimax", "random")
	every.All = true
	swept := benchmarks.Dice{Exprs: []string{"a={n}d6", "1d1000*1d1000"}, Sweep: benchmarks.Sweep{Name: "n", Values: []string{"1", "2"}}}
	return []experiment{
		mastermind("minimax", "random"), every, swept, benchmarks.DiceCharacters{}, matchOf("random,greedy", "arcade,random"),
		league("copy,random,markov", ""), league("copy,cycle", ""), tableOf("greedy,random", 3),
	}, []int64{301, 0, 200_001, 1001, 4, 5, 2, 9}
}

func saved(t testing.TB, r *results.Result) string {
	path := filepath.Join(t.TempDir(), "part.json")
	if err := os.WriteFile(path, []byte(jsonOf(t, r)), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestShardsMergeToTheBytesOfOneRun(t *testing.T) {
	all, trials := sampled()
	for i, e := range all {
		o := benchmarks.Options{Trials: trials[i], Seed: 7}
		want := jsonOf(t, run(t, e, o))
		for _, order := range [][]int{{0}, {2, 0, 1}, {4, 3, 0, 2, 1}} {
			var files []string
			for _, shard := range order {
				o.Shard, o.Shards = shard, len(order)
				files = append(files, saved(t, run(t, e, o)))
			}
			if jsonOf(t, run(t, benchmarks.Merge{Files: files}, benchmarks.Options{})) != want {
				t.Errorf("%T in the order %v differs", e, order)
			}
			if len(files) > 1 {
				some := saved(t, run(t, benchmarks.Merge{Files: files[1:], Partial: true}, benchmarks.Options{}))
				if jsonOf(t, run(t, benchmarks.Merge{Files: []string{some, files[0]}}, benchmarks.Options{})) != want {
					t.Errorf("%T differs when merged in two steps", e)
				}
			}
		}
	}
}

func TestResumedRunEndsWithTheBytesOfAnUnbrokenOne(t *testing.T) {
	all, trials := sampled()
	for i, e := range all {
		o := benchmarks.Options{Trials: trials[i], Seed: 7}
		whole := run(t, e, o)
		// Two shards leave gaps before, between and after them.
		var files []string
		for _, shard := range []int{1, 3} {
			files = append(files, saved(t, run(t, e, benchmarks.Options{Trials: trials[i], Seed: 7, Shard: shard, Shards: 5})))
		}
		for _, o.Resume = range []*results.Result{run(t, benchmarks.Merge{Files: files, Partial: true}, benchmarks.Options{}), whole} {
			var played []int64
			o.Save = func(r *results.Result) { played = append(played, r.Played) }
			if jsonOf(t, run(t, e, o)) != jsonOf(t, whole) || played[0] != o.Resume.Played || played[len(played)-1] != whole.Played {
				t.Errorf("%T differs after %d trials; it saved %v", e, o.Resume.Played, played)
			}
		}
	}
}

func TestPartsOfOtherRunsAreRefused(t *testing.T) {
	part := func(e experiment, seed uint64, trials int64, shard, shards int) *results.Result {
		return run(t, e, benchmarks.Options{Trials: trials, Seed: seed, Shard: shard, Shards: shards})
	}
	random := mastermind("random")
	first, older, edited := part(random, 1, 40, 0, 4), part(random, 1, 40, 1, 4), part(random, 1, 40, 1, 4)
	older.Version, edited.State.Prepared[0].Digest = "0.0.1", "other"
	for want, other := range map[string]*results.Result{
		"seeds are 1 and 2": part(random, 2, 40, 1, 4), "-n is 40 and 41": part(random, 1, 41, 1, 4), "versions": older,
		`solvers (["random"] and ["minimax"])`: part(mastermind(), 1, 40, 1, 4), "kinds are bulls and dice": part(rolls("d6"), 1, 40, 1, 4),
		"the agent random, or a file": edited, "overlap: trial 0": part(random, 1, 40, 0, 2),
		"of 4 shards, 1-2 are missing": part(random, 1, 40, 3, 4), "trials 10-19 are missing": part(random, 1, 40, 1, 2),
	} {
		_, err := benchmarks.Merge{Files: []string{saved(t, first), saved(t, other)}}.Run(t.Context(), benchmarks.Options{})
		if _, bad := errors.AsType[*benchmarks.InputError](err); !bad || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if _, err := random.Run(t.Context(), benchmarks.Options{Trials: 40, Seed: 1, Shards: 4, Resume: other}); err == nil {
			t.Errorf("resumed despite %q", want)
		}
	}
}

// Any file gives a merge and a comparison that have pages, or errors.
func FuzzSavedRun(f *testing.F) {
	for _, e := range []experiment{
		mastermind("minimax", "random"), rolls("d2"), benchmarks.DiceCharacters{Method: "d2"}, matchOf("random", "arcade,random"), league("copy,random", ""), tableOf("greedy,random", 2),
	} {
		f.Add(jsonOf(f, run(f, e, benchmarks.Options{Trials: 4, Shards: 2})))
	}
	const games = "game,series,secret,guesses,solved\n0,a,12,3,1\n1,a,34,5,0\n"
	f.Add(games)
	f.Add(`{"game":0,"series":"a vs b","return":1,"wins":1,"draws":0,"losses":0}`)
	other := fileOf(f, games).Path
	f.Fuzz(func(t *testing.T, text string) {
		path := fileOf(t, text).Path
		for _, e := range []experiment{benchmarks.Merge{Files: []string{path}, Partial: true}, benchmarks.Compare{A: path, B: path}, benchmarks.Compare{A: path, B: other}} {
			if r, err := e.Run(t.Context(), benchmarks.Options{}); err == nil {
				jsonOf(t, r)
				benchmarks.Page(r)
			}
		}
	})
}
