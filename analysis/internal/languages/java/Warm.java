import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Compiles versions of one file and runs JUnit 4 tests on them, all in one JVM.
 *
 * <p>The arguments are the source file, the properties of the JVM that the test command started, and what that command
 * printed. Each request on descriptor 3 is two limits in milliseconds, and gets one word on descriptor 4.
 */
final class Warm {
    private record Test(String type, String method) {}

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private final Path source;
    private final Properties theirs = new Properties();
    private final List<URL> folders = new ArrayList<>();
    private final ClassLoader jars;
    /** The test that failed last comes first. */
    private final List<Test> tests = new ArrayList<>();
    private Path built;

    public static void main(String[] args) throws Exception {
        Scanner requests = new Scanner(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8);
        PrintStream answers = new PrintStream(new FileOutputStream("/dev/fd/4"), true, StandardCharsets.UTF_8);
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        Warm warm = new Warm(args);
        while (requests.hasNextLong()) {
            answers.println(warm.judge(requests.nextLong(), requests.nextLong()));
        }
        Runtime.getRuntime().halt(0);
    }

    private Warm(String[] args) throws Exception {
        source = Path.of(args[0]);
        try (InputStream in = new FileInputStream(args[1])) {
            theirs.load(in);
        }
        theirs.forEach(System.getProperties()::putIfAbsent);
        List<File> path = Stream.of(theirs.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(theirs.getProperty("user.dir")).resolve(entry).toFile()).toList();
        files.setLocation(StandardLocation.CLASS_PATH, path);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        List<URL> archives = new ArrayList<>();
        for (File entry : path) {
            (entry.isDirectory() ? folders : archives).add(entry.toURI().toURL());
        }
        jars = new URLClassLoader(archives.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        String output = new String(Files.readAllBytes(Path.of(args[2])), StandardCharsets.UTF_8);
        ClassLoader loader = new URLClassLoader(folders.toArray(URL[]::new), jars);
        String[] words = (output + theirs.getProperty("darn.callers")).split("[^\\w.$]+");
        for (String word : new LinkedHashSet<>(List.of(words))) {
            for (String name : List.of(word, word.replaceFirst("\\.[^.]*$", ""))) {
                URL url = loader.getResource(name.replace('.', '/') + ".class");
                if (url != null && url.getProtocol().equals("file")) {
                    addTests(Class.forName(name, false, loader));
                }
            }
        }
        tests.sort(Comparator.comparing((Test test) -> !output.contains(test.method)).thenComparing(Test::method));
    }

    private void addTests(Class<?> type) {
        boolean listed = tests.stream().anyMatch(test -> test.type.equals(type.getName()));
        if (listed || Modifier.isAbstract(type.getModifiers())) {
            return;
        }
        if (hasAnnotation(type, "org.junit.runner.RunWith")) { // which names its own tests
            tests.add(new Test(type.getName(), ""));
            return;
        }
        Stream.of(type.getMethods()).filter(m -> hasAnnotation(m, "org.junit.Test"))
                .forEach(m -> tests.add(new Test(type.getName(), m.getName())));
    }

    private static boolean hasAnnotation(AnnotatedElement element, String annotation) {
        return Stream.of(element.getAnnotations()).anyMatch(a -> a.annotationType().getName().equals(annotation));
    }

    /** A test's limit doubles with each that the version has passed, since a wrong one mostly hangs in the first. */
    private String judge(long limit, long most) throws Exception {
        if (tests.isEmpty() || !compile()) {
            return "unbuilt";
        }
        URL[] path = Stream.concat(Stream.of(built.toUri().toURL()), folders.stream()).toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(path, jars)) {
            loader.setDefaultAssertionStatus(Boolean.parseBoolean(theirs.getProperty("darn.assertions")));
            for (int i = 0; i < tests.size(); i++, limit = Math.min(2 * limit, most)) {
                String verdict = run(loader, tests.get(i), limit);
                if (!verdict.equals("passes")) {
                    tests.add(0, tests.remove(i));
                    return verdict;
                }
            }
        }
        return "passes";
    }

    private boolean compile() throws IOException {
        if (built != null) {
            try (Stream<Path> old = Files.walk(built)) {
                old.sorted(Comparator.reverseOrder()).forEach(p -> p.toFile().delete());
            }
        }
        built = Files.createTempDirectory("classes");
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(built.toFile()));
        String text = new String(Files.readAllBytes(source), StandardCharsets.UTF_8);
        JavaFileObject unit = new SimpleJavaFileObject(source.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }
        };
        List<String> options = List.of("-proc:none", "-nowarn");
        return compiler.getTask(Writer.nullWriter(), files, null, options, null, List.of(unit)).call();
    }

    private String run(ClassLoader loader, Test test, long limit) throws Exception {
        Class<?> request = jars.loadClass("org.junit.runner.Request");
        Class<?> core = jars.loadClass("org.junit.runner.JUnitCore");
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            Class<?> type = loader.loadClass(test.type);
            Object wanted = test.method.isEmpty() ? request.getMethod("aClass", Class.class).invoke(null, type)
                    : request.getMethod("method", Class.class, String.class).invoke(null, type, test.method);
            Object result = core.getMethod("run", request).invoke(core.getConstructor().newInstance(), wanted);
            return (Boolean) result.getClass().getMethod("wasSuccessful").invoke(result);
        });
        Thread thread = new Thread(task);
        thread.setContextClassLoader(loader);
        thread.start();
        try {
            return task.get(limit, TimeUnit.MILLISECONDS) ? "passes" : "fails";
        } catch (ExecutionException e) {
            return "fails";
        } catch (TimeoutException e) {
            return "late";
        } finally {
            stopThreadsOf(loader);
        }
    }

    /** darn has each loop and method check for an interruption. If a thread misses it, this JVM ends. */
    private static void stopThreadsOf(ClassLoader loader) throws InterruptedException {
        Thread[] all = new Thread[2 * Thread.activeCount()];
        List<Thread> left = Stream.of(all).limit(Thread.enumerate(all))
                .filter(t -> t.getContextClassLoader() == loader).toList();
        left.forEach(Thread::interrupt);
        for (Thread thread : left) {
            thread.join(1000);
            if (thread.getState() == Thread.State.RUNNABLE) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
