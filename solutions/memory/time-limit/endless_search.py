# Its search for the last card's mate never moves on, because the counter is not raised.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
values = [faceup(card) for card in range(1, 2 * pairs + 1)]
card, mate = 0, None
while card < len(values) - 1:
    if values[card] == values[-1]:
        mate = card
