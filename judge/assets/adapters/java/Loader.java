package judge_adapter;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;

/** Each instance loads the solution anew, with fresh static fields. */
class Loader extends ClassLoader {
    private static final Map<String, byte[]> files = new HashMap<>();

    Loader() {
        super(null);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!files.containsKey(name)) files.put(name, read(name));
        byte[] bytes = files.get(name);
        if (bytes == null) return Class.forName(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected URL findResource(String name) {
        return getSystemResource(name);
    }

    byte[] read(String name) {
        try (InputStream file = new FileInputStream("classes/" + name.replace('.', '/') + ".class")) {
            return file.readAllBytes();
        } catch (IOException notTheSolutions) {
            return null;
        }
    }
}
