// For a solution that is only `play`, and calls grader.faceup. Run it with:
//     javac grader.java Solution.java
//     java grader Solution
import java.util.Scanner;

public class grader {
    private static final Scanner input = new Scanner(System.in);

    public static char faceup(int card) {
        System.out.println("faceup " + card);
        return input.next().charAt(0);
    }

    public static void main(String[] arguments) throws Exception {
        var constructor = Class.forName(arguments[0]).getDeclaredConstructor();
        constructor.setAccessible(true);
        Object solution = constructor.newInstance();
        input.nextInt();
        solution.getClass().getDeclaredMethod("play").invoke(solution);
    }
}
