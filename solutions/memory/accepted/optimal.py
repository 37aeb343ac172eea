# Best play: open each turn with a new card, and take a pair as soon as both cards are known.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


def matched(p, q):
    print(f"matched {p} {q}")


pairs = int(input())
unseen = iter(range(1, 2 * pairs + 1))
seen_at = {}
for first in unseen:
    value = faceup(first)
    if value in seen_at:
        faceup(seen_at[value])
        matched(first, seen_at[value])
        continue
    seen_at[value] = first
    second = next(unseen)
    other = faceup(second)
    if other == value:
        matched(first, second)
    elif other in seen_at:
        faceup(second)
        faceup(seen_at[other])
        matched(second, seen_at[other])
    else:
        seen_at[other] = second
