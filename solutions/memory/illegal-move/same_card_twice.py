# Forgets that two flips make a turn, so it can turn up the card that is already face up.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


def matched(p, q):
    print(f"matched {p} {q}")


pairs = int(input())
seen_at = {}
for card in range(1, 2 * pairs + 1):
    value = faceup(card)
    if value in seen_at:
        faceup(card)
        faceup(seen_at[value])
        matched(card, seen_at[value])
    seen_at[value] = card
