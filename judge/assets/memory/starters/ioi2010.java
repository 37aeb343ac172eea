public class Ioi2010 {
    // Tries every two cards, which takes far more than 100 flips.
    public static void play() {
        for (int first = 1; first <= 50; first++) {
            for (int second = first + 1; second <= 50; second++) {
                faceup(first);
                faceup(second);
            }
        }
    }
}
