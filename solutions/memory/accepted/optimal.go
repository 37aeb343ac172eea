// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var (
	in  = bufio.NewReader(os.Stdin)
	out = bufio.NewWriter(os.Stdout)
)

func faceup(card int) (value int) {
	fmt.Fprintln(out, "faceup", card)
	out.Flush()
	fmt.Fscan(in, &value)
	return value
}

func matched(p, q int) {
	fmt.Fprintln(out, "matched", p, q)
}

func main() {
	defer out.Flush()
	var pairs int
	fmt.Fscan(in, &pairs)
	seenAt := make([]int, pairs+1)
	for card := 1; card <= 2*pairs; card++ {
		value := faceup(card)
		if mate := seenAt[value]; mate != 0 {
			faceup(mate)
			matched(card, mate)
			continue
		}
		seenAt[value] = card
		card++
		other := faceup(card)
		switch mate := seenAt[other]; {
		case other == value:
			matched(card, mate)
		case mate != 0:
			faceup(card)
			faceup(mate)
			matched(card, mate)
		default:
			seenAt[other] = card
		}
	}
}
