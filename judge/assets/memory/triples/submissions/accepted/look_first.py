# Looks at every card, and only then collects them.
from __future__ import annotations

values, size = map(int, input().split())
unseen = list(range(values * size, 0, -1))
places: dict[int, list[int]] = {}


def flip(card: int) -> int:
    print("faceup", card, flush=True)
    return int(input())


def flip_unseen() -> int:
    card = unseen.pop()
    value = flip(card)
    places.setdefault(value, []).append(card)
    return value


while unseen:
    shown = {flip_unseen() for _ in range(size)}
    if len(shown) == 1:
        del places[shown.pop()]
for cards in places.values():
    for card in cards:
        flip(card)
