# Waits for a reply to `matched`, which has none.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
while places:
    _, (p, q) = places.popitem()
    faceup(p)
    faceup(q)
    print(f"matched {p} {q}")
    if places:
        input()
