package judge_adapter;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Answers findPairs cases. Each instance loads the solution anew, with fresh static fields. */
public final class Cases extends ClassLoader {
    private static final Map<String, byte[]> files = new HashMap<>();

    private Cases() {
        super(null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!files.containsKey(name)) files.put(name, read(name));
        byte[] bytes = files.get(name);
        if (bytes == null) return Class.forName(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    private static byte[] read(String name) {
        try (InputStream file = new FileInputStream("classes/" + name.replace('.', '/') + ".class")) {
            return file.readAllBytes();
        } catch (IOException notTheSolutions) {
            return null;
        }
    }

    /** The arguments are the solution's class and, to start each case afresh, any other word. */
    public static void main(String[] arguments) throws Throwable {
        Method findPairs = null;
        while (true) {
            String known = Link.hear();
            if (findPairs == null || arguments.length > 1) {
                findPairs = Link.find(new Cases().loadClass(arguments[0]), "findPairs", String.class);
            }
            Link.say(String.valueOf(Link.call(findPairs, known)));
        }
    }
}
