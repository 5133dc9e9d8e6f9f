//go:build !amd64

package parts

const accelerated = false

func scoreAVX2([]uint8, int, []uint16, []uint8) int { panic("parts: no assembly") }

func weighAVX2([]uint8, int, []uint16, []uint8, []uint8, uint8) int { panic("parts: no assembly") }
