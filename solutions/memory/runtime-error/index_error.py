# Its list has no room for the value N.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
seen_at = [0] * pairs
for card in range(1, 2 * pairs + 1):
    seen_at[faceup(card)] = card
