package judge_adapter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Runs a whole program anew on each line of input. Whatever fails here is tried again alone. */
public final class Afresh extends Loader {
    static final class Exit extends Error {}

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        for (String line : new String(System.in.readAllBytes(), ISO_8859_1).split("\n")) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(Os.in = new ByteArrayInputStream((line + "\n").getBytes(ISO_8859_1)));
            System.setOut(Os.out = new PrintStream(printed));
            Method main = new Afresh().loadClass(arguments[0]).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            try {
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException ended) {
                if (!(ended.getCause() instanceof Exit)) Runtime.getRuntime().halt(1);
            }
            Thread[] threads = new Thread[Thread.activeCount()];
            for (int left = Thread.enumerate(threads); left-- > 0; ) {
                if (threads[left] != Thread.currentThread() && !threads[left].isDaemon()) threads[left].join();
            }
            printed.write('\n');
            printed.writeTo(answers);
        }
    }

    /** A class that may exit gets `Os` for `System`. The names are equally long, so no offset moves. */
    @Override
    byte[] read(String name) {
        byte[] bytes = name.startsWith("judge_adapter.") ? null : super.read(name);
        String text = bytes == null ? "" : new String(bytes, ISO_8859_1);
        if (!text.contains("\4exit")) return bytes;
        return text.replace("\20java/lang/System", "\20judge_adapter/Os").getBytes(ISO_8859_1);
    }
}
