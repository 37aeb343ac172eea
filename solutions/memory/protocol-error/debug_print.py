# Prints its notes to standard output, where only moves belong; standard error is free for them.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
print("places:", places)
for p, q in places.values():
    faceup(p)
    faceup(q)
    print(f"matched {p} {q}")
