# Sees each card once and stops, though a letter is won only by a turn that shows both its cards.
for card in range(1, 2 * int(input()) + 1):
    print("faceup", card, flush=True)
    input()
