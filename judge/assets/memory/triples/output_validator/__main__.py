"""The rules. Students get this file with the testing tool, so keep no secret in it."""

from __future__ import annotations

import random

from talk import TEST, accept, read_move, reject, say

SIZE = 3  # The cards that share a value, and the flips in a turn.
TURNS_PER_VALUE = 20  # The game is lost after this many turns for each value.
LOSS_PER_TURN = 0.05  # The share of the points that each turn above par costs.
FOR_FINISHING = 0.2  # The share that any finished game earns.

values, seed = map(int, TEST)
order = list(range(1, values + 1)) * SIZE
random.Random(seed).shuffle(order)

# Par turns up new cards, and ends a turn with known ones whenever that wins it.
par, shown = values, []
for index, value in enumerate(order):
    shown.append(value)
    if shown.count(value) == len(shown) and value not in order[index + 1 :]:
        shown = []
    elif len(shown) == SIZE or index == len(order) - 1:
        par, shown = par + 1, []

# A card gets its value when it is first seen, so every solution has the same luck.
faces: dict[int, int] = {}
gone: set[int] = set()
say(values, SIZE)
for turn in range(1, TURNS_PER_VALUE * values + 1):
    up: list[int] = []
    while len(up) < SIZE:
        [card] = read_move("faceup", 1, 1, len(order))
        if card in up or card in gone:
            reject("it flips a card that is face up, or has left the table")
        if card not in faces:
            faces[card] = order[len(faces)]
        up.append(card)
        say(faces[card])
    if len({faces[card] for card in up}) == 1:
        gone.update(up)
    if len(gone) == len(order):
        share = max(FOR_FINISHING, 1 - LOSS_PER_TURN * (turn - par))
        accept(share, f"It took {turn} turns, and par is {par}.")
reject("it takes too many turns")
