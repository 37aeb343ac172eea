// Runs a whole program anew on each line of input. Whatever fails here is tried again alone.
// Java's adapter does the same, but Kotlin may be installed with no compiler for Java.
package judge_adapter

import java.io.ByteArrayOutputStream
import java.io.File
import java.io.InputStream
import java.io.PrintStream
import java.lang.reflect.InvocationTargetException

private class Exit : Error()

/** The usual parts of `System`, with an `exit` that ends only the present run. */
object Os {
    @JvmField var `in`: InputStream = System.`in`
    @JvmField var out: PrintStream = System.out
    @JvmField val err: PrintStream = System.err

    @JvmStatic fun currentTimeMillis() = System.currentTimeMillis()
    @JvmStatic fun nanoTime() = System.nanoTime()
    @JvmStatic fun getProperty(name: String): String? = System.getProperty(name)

    @JvmStatic fun exit(status: Int) {
        if (status != 0) System.exit(status)
        out.close()
        throw Exit()
    }
}

private val files = HashMap<String, ByteArray?>()

/** A class that may exit gets `Os` for `System`. The names are equally long, so no offset moves. */
private fun read(name: String): ByteArray? {
    val file = File("classes/${name.replace('.', '/')}.class")
    if (name.startsWith("judge_adapter.") || !file.isFile) return null
    val text = file.readText(Charsets.ISO_8859_1)
    val system = if ("\u0004exit" in text) "judge_adapter/Os" else "java/lang/System"
    return text.replace("\u0010java/lang/System", "\u0010$system").toByteArray(Charsets.ISO_8859_1)
}

/** Each instance loads the solution anew, with fresh top-level properties and objects. */
private class Loader : ClassLoader() {
    @Synchronized
    override fun loadClass(name: String, resolve: Boolean): Class<*> {
        if (name !in files) files[name] = read(name)
        val bytes = files[name] ?: return Class.forName(name)
        return findLoadedClass(name) ?: defineClass(name, bytes, 0, bytes.size)
    }
}

fun main(arguments: Array<String>) {
    val answers = System.out
    for (line in System.`in`.reader(Charsets.ISO_8859_1).readLines()) {
        val printed = ByteArrayOutputStream()
        Os.`in` = "$line\n".byteInputStream(Charsets.ISO_8859_1)
        Os.out = PrintStream(printed)
        System.setIn(Os.`in`)
        System.setOut(Os.out)
        val main = Loader().loadClass(arguments[0]).getDeclaredMethod("main", arguments.javaClass)
        main.isAccessible = true
        try {
            main.invoke(null, arrayOf<String>())
        } catch (ended: InvocationTargetException) {
            if (ended.cause !is Exit) Runtime.getRuntime().halt(1)
        }
        val threads = arrayOfNulls<Thread>(Thread.activeCount()).also { Thread.enumerate(it) }
        for (thread in threads) {
            if (thread != null && thread != Thread.currentThread() && !thread.isDaemon) thread.join()
        }
        printed.write("\n".toByteArray())
        printed.writeTo(answers)
    }
}
