import java.io.*;

public class Ioi2010 {
    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    static char faceup(int card) throws IOException {
        System.out.println("faceup " + card);
        return input.readLine().charAt(0);
    }

    // This takes one turn and stops. Go on until every letter is won.
    public static void main(String[] arguments) throws IOException {
        int n = Integer.parseInt(input.readLine());
        char first = faceup(1);
        char second = faceup(2 * n);
        System.err.println("saw " + first + " and " + second);
    }
}
