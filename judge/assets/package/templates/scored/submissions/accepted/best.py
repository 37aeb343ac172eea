from __future__ import annotations

count, capacity = map(int, input().split())
# For each weight, the highest value that fits in it, and the things that give it.
best: list[tuple[int, tuple[int, ...]]] = [(0, ())] * (capacity + 1)
for thing in range(1, count + 1):
    weight, value = map(int, input().split())
    for room in range(capacity, weight - 1, -1):
        before, things = best[room - weight]
        best[room] = max(best[room], (before + value, (*things, thing)))
_, packed = best[capacity]
print(len(packed), *packed, sep="\n")
