# An off-by-one leaves the last pair on the table.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
for value in range(1, pairs):
    p, q = places[value]
    faceup(p)
    faceup(q)
    print(f"matched {p} {q}")
