# Tries every two cards, and does not skip those that have left the table.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


def matched(p, q):
    print(f"matched {p} {q}")


pairs = int(input())
for p in range(1, 2 * pairs + 1):
    for q in range(p + 1, 2 * pairs + 1):
        if faceup(p) == faceup(q):
            matched(p, q)
