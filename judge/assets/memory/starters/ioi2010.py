def play() -> None:
    """Tries every two cards, which takes far more than 100 flips."""
    for first in range(1, 51):
        for second in range(first + 1, 51):
            faceup(first)
            faceup(second)
