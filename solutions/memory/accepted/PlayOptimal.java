// Best play in function form: the judge supplies faceup and matched.
public class PlayOptimal {
    public static void play(int pairs) {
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
    }
}
