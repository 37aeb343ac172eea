"""The rules. Students get this file with the testing tool, so keep no secret in it."""

from __future__ import annotations

from talk import ANSWER, TEST, accept, read_move, reject

STEEPNESS = 10  # A packing earns (its value / the best value) ** STEEPNESS.

count, capacity, *things = map(int, TEST)
weights, values = things[0::2], things[1::2]
best = sum(values[int(thing) - 1] for thing in ANSWER[1:])

[size] = read_move("", 1, 0, count)
packed: set[int] = set()
for _ in range(size):
    [thing] = read_move("", 1, 1, count)
    if thing - 1 in packed:
        reject("it packs one thing twice")
    packed.add(thing - 1)

if sum(weights[thing] for thing in packed) > capacity:
    reject("the bag is too heavy")
value = sum(values[thing] for thing in packed)
share = value / best if best else 1
accept(share**STEEPNESS, f"Its packing has {share:.1%} of the best value.")
