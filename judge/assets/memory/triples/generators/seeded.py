"""Prints one game: how many values there are, and the seed that the referee shuffles with."""

import random
import sys

random.seed(int(sys.argv[1]))
print(random.randint(10, 30), random.randrange(10**18))
