//go:build !linux

package citiesai

func preferLargePages([]bucket) {}
