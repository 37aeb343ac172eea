// Class form: the judge calls findPairs on a new object for each case.
public class OptimalMemoryGame {
    public int findPairs(String known) {
        int[] seen = new int[128];
        for (char card : known.toCharArray()) seen[card]++;
        int total = known.length() / 2, twice = 0, once = 0;
        for (char letter = 'A'; letter <= 'Z'; letter++) {
            if (seen[letter] == 2) twice++;
            if (seen[letter] == 1) once++;
        }
        int never = total - twice - once;
        return never == 0 || (never == 1 && once == 0) ? total : twice;
    }
}
