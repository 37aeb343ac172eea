// For a solution that is only the class. Run it with:
//     javac grader.java OptimalMemoryGame.java
//     java grader
import java.util.Scanner;

public class grader {
    private static final Scanner input = new Scanner(System.in);

    public static void main(String[] arguments) throws Exception {
        while (input.hasNext()) System.out.println(new OptimalMemoryGame().findPairs(input.next()));
    }
}
