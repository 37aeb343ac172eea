package main

import (
	"bufio"
	"fmt"
	"os"
)

var input = bufio.NewScanner(os.Stdin)

func faceup(card int) byte {
	fmt.Println("faceup", card)
	input.Scan()
	return input.Text()[0]
}

// Tries every two cards, which takes far more than 100 flips.
func main() {
	input.Scan()
	for first := 1; first <= 50; first++ {
		for second := first + 1; second <= 50; second++ {
			faceup(first)
			faceup(second)
		}
	}
}
