import java.util.Scanner;

public class OptimalMemoryGame {
    public int findPairs(String known) {
        // Work out the answer from `known`.
        return -1;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNext()) System.out.println(new OptimalMemoryGame().findPairs(input.next()));
    }
}
