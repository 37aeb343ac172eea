# The ioi2010 task on standard input and output: replies are letters, and nothing is claimed.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return input()


pairs = int(input())
places = {}
for card in range(1, 2 * pairs + 1):
    places.setdefault(faceup(card), []).append(card)
for p, q in places.values():
    faceup(p)
    faceup(q)
