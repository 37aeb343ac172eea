public class Memory {
    // Looks at every card, and then collects the pairs. Fewer flips are possible.
    public static void play(int n) {
        int[][] seenAt = new int[n + 1][2];
        for (int card = 1; card <= 2 * n; card++) {
            int[] places = seenAt[faceup(card)];
            places[places[0] == 0 ? 0 : 1] = card;
        }
        for (int value = 1; value <= n; value++) {
            faceup(seenAt[value][0]);
            faceup(seenAt[value][1]);
            matched(seenAt[value][0], seenAt[value][1]);
        }
    }
}
