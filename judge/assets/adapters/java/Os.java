package judge_adapter;

import java.io.InputStream;
import java.io.PrintStream;

/** The usual parts of `System`, with an `exit` that ends only the present run of `Afresh`. */
public final class Os {
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err = System.err;

    public static void exit(int status) {
        if (status != 0) System.exit(status);
        out.close();
        throw new Afresh.Exit();
    }

    public static void arraycopy(Object from, int start, Object to, int place, int length) {
        System.arraycopy(from, start, to, place, length);
    }

    public static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    public static long nanoTime() {
        return System.nanoTime();
    }

    public static String getProperty(String name) {
        return System.getProperty(name);
    }

    public static String lineSeparator() {
        return "\n";
    }
}
