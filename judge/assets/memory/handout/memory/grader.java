// For a solution that is only `play`, and calls grader.faceup and grader.matched. Run it with:
//     javac grader.java Solution.java
//     java grader Solution
import java.util.Scanner;

public class grader {
    private static final Scanner input = new Scanner(System.in);

    public static int faceup(int card) {
        System.out.println("faceup " + card);
        return input.nextInt();
    }

    public static void matched(int first, int second) {
        System.out.println("matched " + first + " " + second);
    }

    public static void main(String[] arguments) throws Exception {
        var constructor = Class.forName(arguments[0]).getDeclaredConstructor();
        constructor.setAccessible(true);
        Object solution = constructor.newInstance();
        solution.getClass().getDeclaredMethod("play", int.class).invoke(solution, input.nextInt());
    }
}
