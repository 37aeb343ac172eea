# Claims the pairs that it has seen without turning them up together.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


def matched(p, q):
    print(f"matched {p} {q}")


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
for p, q in places.values():
    matched(p, q)
