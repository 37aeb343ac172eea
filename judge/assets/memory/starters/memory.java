import java.io.*;

public class Memory {
    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    static int faceup(int card) throws IOException {
        System.out.println("faceup " + card);
        return Integer.parseInt(input.readLine());
    }

    static void matched(int first, int second) {
        System.out.println("matched " + first + " " + second);
    }

    // This takes one turn and stops. Go on until every pair is claimed.
    public static void main(String[] arguments) throws IOException {
        int n = Integer.parseInt(input.readLine());
        int first = faceup(1);
        int second = faceup(2 * n);
        if (first == second) matched(1, 2 * n);
    }
}
