// Package version holds the release number of sim.
package version

// Number is printed by --version and saved in every result.
const Number = "0.1.0"
