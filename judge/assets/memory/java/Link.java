package judge_adapter;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The dialogue with the judge, kept apart from whatever the solution reads and prints. */
final class Link {
    private static final InputStream input = System.in;
    private static final FileOutputStream output = new FileOutputStream(FileDescriptor.out);

    static {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);
    }

    /** The judge's next line. The program ends when there is none. */
    static String hear() {
        StringBuilder line = new StringBuilder();
        try {
            for (int next; (next = input.read()) != '\n'; line.append((char) next)) {
                if (next < 0) Runtime.getRuntime().halt(0);
            }
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
        }
        return line.toString();
    }

    static void say(String line) {
        try {
            output.write((line + "\n").getBytes());
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The method that takes these arguments, whatever its access. */
    static Method find(Class<?> owner, String name, Class<?>... parameters) throws NoSuchMethodException {
        Method method = owner.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }

    /** Calls the method, on a new object unless it is static. */
    static Object call(Method method, Object... arguments) throws Throwable {
        try {
            if (Modifier.isStatic(method.getModifiers())) return method.invoke(null, arguments);
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            return method.invoke(constructor.newInstance(), arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
