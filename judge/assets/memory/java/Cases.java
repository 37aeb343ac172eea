package judge_adapter;

import java.lang.reflect.Method;

/** Answers findPairs cases. */
public final class Cases {
    /** The arguments are the solution's class and, to start each case afresh, any other word. */
    public static void main(String[] arguments) throws Throwable {
        Method findPairs = null;
        while (true) {
            String known = Link.hear();
            if (findPairs == null || arguments.length > 1) {
                findPairs = Link.find(new Loader().loadClass(arguments[0]), "findPairs", String.class);
            }
            Link.say(String.valueOf(Link.call(findPairs, known)));
        }
    }
}
