package judge_adapter;

/** What a solution to the task ioi2010 may call. */
public class IoiCalls {
    public static class grader extends IoiCalls {}

    public static class Grader extends IoiCalls {}

    public static char faceup(int card) {
        Link.say("faceup " + card);
        return Link.hear().charAt(0);
    }

    public static void main(String[] arguments) throws Throwable {
        Link.hear();
        Link.call(Link.find(Class.forName(arguments[0]), "play"));
    }
}
