package benchmarks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gamesim/gamesim/benchmarks"
	"github.com/gamesim/gamesim/reports"
)

func ExampleDiceExact() {
	experiment := benchmarks.DiceExact{
		Exprs: []string{"sword=attack(d20,5,{ac},2d6+3,4d6+3)"},
		Sweep: benchmarks.Sweep{Name: "ac", Values: []string{"10", "15", "20"}},
	}
	result, err := experiment.Run(context.Background(), benchmarks.Options{})
	if err != nil {
		log.Fatal(err)
	}
	page, err := benchmarks.Page(result)
	if err == nil {
		err = reports.Save(filepath.Join(os.TempDir(), "dice.png"), page, reports.Picture{Title: "Mean damage"})
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Findings[0])
	// Output:
	// For sword, the mean total is highest at ac=10 (8.3500) and lowest at ac=20 (3.3500).
}
