# Class form: the judge calls findPairs on a new object for each case.


class OptimalMemoryGame:
    def findPairs(self, known):
        counts = [known.count(letter) for letter in set(known) - {"-"}]
        total, twice, once = len(known) // 2, counts.count(2), counts.count(1)
        never = total - twice - once
        return total if never == 0 or (never == 1 and once == 0) else twice
