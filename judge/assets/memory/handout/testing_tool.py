"""Plays sample games against a program. The judge has more, and gives the score.

Usage: python testing_tool.py [--timeout SECONDS] [--dialogue] COMMAND...

Each line of samples/games.txt is a deck. One of letters is played by the rules of IOI 2010.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from threading import Thread

MOVE = re.compile(r"faceup [-+]?[0-9]+|matched [-+]?[0-9]+ [-+]?[0-9]+")
LAST_LINES = 16


class Fault(Exception):
    pass


class Game:
    def __init__(self, deck: list[str]) -> None:
        self.deck, self.pairs, self.has_claims = deck, len(deck) // 2, deck[0].isdigit()
        self.seen: dict[int, str] = {}
        self.won: set[int] = set()
        self.up: list[int] = []
        self.said: list[str] = []
        self.flips, self.fault = 0, ""

    def faceup(self, card: int) -> str:
        self.up = self.up if len(self.up) == 1 else []
        if card in self.up or (self.has_claims and card in self.won):
            raise Fault(f"card {card} is face up already, or has left the table")
        if self.flips == 100 * self.pairs**2 + 1000:
            raise Fault("it takes too many flips")
        self.flips += 1
        self.up.append(card)
        self.seen[card] = self.deck[card - 1]
        if not self.has_claims and self.shows_a_pair():
            self.won.update(self.up)
        return self.seen[card]

    def matched(self, cards: list[int]) -> None:
        if not (self.has_claims and self.shows_a_pair() and sorted(cards) == sorted(self.up)):
            raise Fault("`matched` must name the pair that the last turn showed")
        self.won.update(cards)
        self.up = []

    def shows_a_pair(self) -> bool:
        return len(self.up) == 2 and self.seen[self.up[0]] == self.seen[self.up[1]]

    def hear(self, line: str) -> str:
        """Judges one line, and gives the reply."""
        if not MOVE.fullmatch(line):
            raise Fault("that is no move. Debugging output belongs on standard error")
        cards = [int(word) for word in line.split()[1:]]
        if not all(1 <= card <= len(self.deck) for card in cards):
            raise Fault(f"the positions run from 1 to {len(self.deck)}")
        if len(cards) == 1:
            return self.faceup(cards[0])
        self.matched(cards)
        return ""

    def play(self, program: subprocess.Popen[bytes]) -> None:
        assert program.stdin and program.stdout
        reply, blank_lines = str(self.pairs), 0
        try:
            while True:
                # It may have ended already, which its output or its status will show.
                with suppress(OSError, ValueError):
                    if reply:
                        self.said.append(f"  judge | {reply}")
                        program.stdin.write(reply.encode() + b"\n")
                        program.stdin.flush()
                    if self.has_claims and len(self.won) == len(self.deck):
                        program.stdin.close()
                if not (heard := program.stdout.readline(1 << 16)):
                    break
                line = b" ".join(heard.lower().split()).decode("ascii", "backslashreplace")
                blank_lines += not line
                if blank_lines > 1 << 20:
                    raise Fault("it prints far too many empty lines")
                self.said += [f"    you | {line[:200]}"] if line else []
                reply = line and self.hear(line)
            if program.wait():
                raise Fault(f"it ended with status {program.returncode}")
            if len(self.won) < len(self.deck):
                raise Fault(f"it ended with {self.pairs - len(self.won) // 2} of the pairs left")
        except Fault as fault:
            self.fault = str(fault)

    def par(self) -> int:
        """The fewest flips for a player who first sees the values in the same order."""
        order, flips, new = list(self.seen.values()), len(self.deck), 0
        for index, value in enumerate(order):
            if value in order[:index]:
                flips, new = flips + 2 * ((new - (order[index - 1] == value) + 1) // 2), 0
            else:
                new += 1
        return flips


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--timeout", type=float, default=10, help="seconds a game (default: 10)")
    parser.add_argument("--dialogue", action="store_true", help="show every move")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="such as: python solution.py")
    options = parser.parse_args()
    if not options.command:
        sys.exit("Give the command that starts your program, such as: python solution.py")
    games = (Path(__file__).parent / "samples/games.txt").read_text(encoding="utf-8-sig")
    for number, deck in enumerate(filter(None, map(str.split, games.splitlines())), 1):
        if any(deck.count(value) != 2 for value in deck):
            sys.exit(f"Game {number} of samples/games.txt does not have each value twice.")
        try:
            program = subprocess.Popen(options.command, stdin=PIPE, stdout=PIPE)
        except OSError as cause:
            sys.exit(f"Cannot start {options.command[0]}: {cause.strerror}")
        game = Game(deck)
        referee = Thread(target=game.play, args=(program,), daemon=True)
        referee.start()
        referee.join(options.timeout)
        late = f"it did not finish in {options.timeout:g} s. Does it flush after each move?"
        fault = late if referee.is_alive() else game.fault
        program.kill()
        for line in game.said[:] if options.dialogue else game.said[-LAST_LINES:] if fault else []:
            print(line)
        if fault:
            print(f"Game {number} FAILED: {fault}\nIts deck: {' '.join(deck)}")
            return 1
        print(f"Game {number}, N = {game.pairs}: {game.flips} flips, par {game.par()}", flush=True)
    print("Every sample game is finished. The judge has more.")
    return 0


sys.exit(main())
