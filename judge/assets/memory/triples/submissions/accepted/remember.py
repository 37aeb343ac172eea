# Turns up new cards, and ends a turn with known ones whenever that wins it.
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
    shown = [flip_unseen()]
    while len(shown) < size and unseen:
        if len(set(shown)) == 1 and len(places[shown[0]]) == size:
            break
        shown.append(flip_unseen())
    if len(set(shown)) == 1:
        for card in places.pop(shown[0])[: size - len(shown)]:
            flip(card)
    elif len(shown) < size:
        # The unseen cards ran out in the middle of a turn, so it is filled up with others.
        last = range(values * size - len(shown) + 1, values * size + 1)
        others = [card for cards in places.values() for card in cards if card not in last]
        for card in others[: size - len(shown)]:
            flip(card)
for cards in places.values():
    for card in cards:
        flip(card)
