package judge_adapter;

/** What a solution to the task memory may call. */
public class MemoryCalls {
    public static class grader extends MemoryCalls {}

    public static class Grader extends MemoryCalls {}

    public static int faceup(int card) {
        Link.say("faceup " + card);
        return Integer.parseInt(Link.hear());
    }

    public static void matched(int first, int second) {
        Link.say("matched " + first + " " + second);
    }

    public static void main(String[] arguments) throws Throwable {
        int pairs = Integer.parseInt(Link.hear());
        Link.call(Link.find(Class.forName(arguments[0]), "play", int.class), pairs);
    }
}
