"""Prints the input of one test. All chance must come from the seed, its one argument."""

import random
import sys

random.seed(int(sys.argv[1]))
factor = random.randint(2, 10)
a, b = (factor * random.randint(1, 10) for _ in range(2))
print(random.randint(10**14, 10**15), a, b)
