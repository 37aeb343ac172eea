def play(n: int) -> None:
    """Looks at every card, and then collects the pairs. Fewer flips are possible."""
    seen_at: dict[int, list[int]] = {}
    for card in range(1, 2 * n + 1):
        seen_at.setdefault(faceup(card), []).append(card)
    for first, second in seen_at.values():
        faceup(first)
        faceup(second)
        matched(first, second)
