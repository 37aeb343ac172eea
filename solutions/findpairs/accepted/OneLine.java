// findPairs, one line and no more: every case needs a fresh start.

import java.util.Scanner;

public class OneLine {
    static int[] seen = new int[128];

    public static void main(String[] arguments) {
        String known = new Scanner(System.in).next();
        known.chars().forEach(card -> seen[card]++);
        int[] letters = new int[3];
        for (char letter = 'A'; letter <= 'Z'; letter++) letters[seen[letter]]++;
        int pairs = known.length() / 2, unseen = pairs - letters[1] - letters[2];
        System.out.println(unseen == 0 || unseen + letters[1] == 1 ? pairs : letters[2]);
    }
}
