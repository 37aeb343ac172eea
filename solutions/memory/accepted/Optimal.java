// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;

public class Optimal {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static final PrintWriter out = new PrintWriter(System.out);

    static int faceup(int card) throws IOException {
        out.println("faceup " + card);
        out.flush();
        return Integer.parseInt(in.readLine());
    }

    static void matched(int p, int q) {
        out.println("matched " + p + " " + q);
    }

    public static void main(String[] args) throws IOException {
        int pairs = Integer.parseInt(in.readLine());
        int[] seenAt = new int[pairs + 1];
        for (int next = 1; next <= 2 * pairs; ) {
            int first = next++, value = faceup(first);
            if (seenAt[value] != 0) {
                faceup(seenAt[value]);
                matched(first, seenAt[value]);
                continue;
            }
            seenAt[value] = first;
            int second = next++, other = faceup(second);
            if (other == value) {
                matched(first, second);
            } else if (seenAt[other] != 0) {
                faceup(second);
                faceup(seenAt[other]);
                matched(second, seenAt[other]);
            } else {
                seenAt[other] = second;
            }
        }
        out.flush();
    }
}
