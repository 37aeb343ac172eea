"""Prints the input of one test. All chance must come from the seed, its one argument."""

import random
import sys

random.seed(int(sys.argv[1]))
weights = [random.randint(20, 150) for _ in range(40)]
print(len(weights), random.randint(200, 600))
for weight in weights:
    print(weight, weight + random.randint(0, 30))
