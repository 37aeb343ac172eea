# Finds the pairs but never says `matched`, so they stay on the table for ever.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
while places:
    for p, q in places.values():
        faceup(p)
        faceup(q)
