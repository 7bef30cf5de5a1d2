package ricochet.harness;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;

/** Answers boards with a Java solution, loaded afresh for each. runner.py gives the protocol. */
public final class Harness extends Thread {
    private static final long STACK_BYTES = 64L << 20;

    private final Map<String, byte[]> classes = new TreeMap<>();
    private final PrintStream output;

    /** A new loader gives the solution's classes new static fields. */
    private final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    private Harness(File folder) throws IOException {
        super(null, null, "main", STACK_BYTES);
        readClasses(folder, "");
        FileOutputStream pipe = new FileOutputStream(FileDescriptor.out);
        output = new PrintStream(new BufferedOutputStream(pipe), false, "UTF-8") {
            @Override
            public void close() {} // Solutions close their writers, but the replies go on.
        };
    }

    public static void main(String[] arguments) throws IOException {
        Harness harness = new Harness(new File(arguments[0]));
        // A solution may print its answer and then call System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                harness.output.flush();
            }
        });
        harness.start();
    }

    @Override
    public void run() {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        try {
            String entry = findEntry();
            reply(entry == null ? "no_solution" : "ready", 0, "");
            for (String request; (request = requests.readLine()) != null; ) {
                System.setIn(new ByteArrayInputStream(new byte[0]));
                System.setOut(output);
                System.setErr(output);
                answer(entry, request.split(" "));
            }
        } catch (IOException | ClassNotFoundException error) {
            replyWithError(error);
        }
    }

    private void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) readClasses(file, name + ".");
            else classes.put(name.replaceAll("\\.class$", ""), Files.readAllBytes(file.toPath()));
        }
    }

    /** The class with the solution method. Among several, the one named Solution wins. */
    private String findEntry() throws ClassNotFoundException {
        String entry = null;
        Loader loader = new Loader();
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            boolean preferred = entry == null || type.getSimpleName().equals("Solution");
            if (preferred && solutionOf(type) != null) entry = name;
        }
        return entry;
    }

    private static Method solutionOf(Class<?> type) {
        try {
            Method method = type.getDeclaredMethod("solution", String[].class);
            method.setAccessible(true);
            return Modifier.isAbstract(method.getModifiers()) ? null : method;
        } catch (NoSuchMethodException error) {
            return null;
        }
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> make = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        make.setAccessible(true);
        return inner ? make.newInstance(instanceOf(outer)) : make.newInstance();
    }

    private void answer(String entry, String[] board) {
        try {
            Class<?> type = new Loader().loadClass(entry);
            Method solution = solutionOf(type);
            Object self = Modifier.isStatic(solution.getModifiers()) ? null : instanceOf(type);
            Object value = solution.invoke(self, (Object) board);
            String text = value == null ? "" : value.toString();
            reply("answer", 0, value instanceof String ? '"' + text + '"' : text);
        } catch (Throwable error) {
            replyWithError(error);
        }
    }

    private void replyWithError(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException
                        || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        int line = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (line <= 0 && "Solution.java".equals(frame.getFileName())) {
                line = frame.getLineNumber();
            }
        }
        String kind = error instanceof StackOverflowError ? "overflow" : "crash";
        if (error instanceof OutOfMemoryError) kind = "memory_limit";
        reply(kind, Math.max(line, 0), error.toString());
    }

    private void reply(String kind, int line, String text) {
        String brief = text.substring(0, Math.min(text.length(), 500)).replace('\n', ' ');
        output.print("\036ricochet " + kind + " " + line + " " + brief + "\n");
        output.flush();
    }
}
