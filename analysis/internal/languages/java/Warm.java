import java.io.*;
import java.lang.annotation.Annotation;
import java.lang.management.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Compiles versions of a project's files and runs JUnit 4 and 5 tests on them, all in one JVM.
 *
 * <p>runner.Harness has the protocol, which uses descriptors 3 and 4, and runner.HarnessFiles has the arguments.
 */
final class Warm {
    /** With no method, it is all of a class that names its own tests. */
    private record Test(String type, String method, boolean isJupiter) {}

    private record Outcome(String verdict, long millis, Throwable cause) {
        boolean passes() {
            return verdict.equals("passes");
        }
    }

    /** Once the tests that failed have passed, the others get about this much. The command runs them all later. */
    private static final long OTHERS_MILLIS = 1500;
    private static final int WAITING_FACTOR = 15;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private final Properties theirs = new Properties();
    /** The project's own classes, which are loaded anew for each version. */
    private final List<URL> own = new ArrayList<>();
    private final ClassLoader jars;
    private final String output;
    private final Path listing;
    private final Path original;
    private String listed;
    /** The test that failed last comes first. */
    private final List<Test> tests = new ArrayList<>();
    private final Set<Test> failing = new HashSet<>();
    /** How the program as it stands does here, on the tests that a version has not passed. */
    private final Map<Test, Outcome> usual = new HashMap<>();
    private Object launcher;

    public static void main(String[] args) throws Exception {
        Scanner requests = new Scanner(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8);
        PrintStream answers = new PrintStream(new FileOutputStream("/dev/fd/4"), true, StandardCharsets.UTF_8);
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            Warm warm = new Warm(args);
            while (requests.hasNextLong()) {
                long quick = requests.nextLong();
                long most = requests.nextLong();
                answers.println(warm.judge(folder.resolve(requests.nextLine().strip()), quick, most));
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private Warm(String[] args) throws Exception {
        try (InputStream in = new FileInputStream(args[0])) {
            theirs.load(in);
        }
        theirs.forEach(System.getProperties()::putIfAbsent);
        String entries = theirs.getProperty("java.class.path") + theirs.getProperty("darn.jars");
        List<File> path = Stream.of(entries.split(File.pathSeparator))
                .map(entry -> Path.of(theirs.getProperty("user.dir")).resolve(entry).toFile()).toList();
        files.setLocation(StandardLocation.CLASS_PATH, path);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        List<URL> archives = new ArrayList<>();
        for (File entry : path) {
            boolean isBuilt = entry.toPath().startsWith(args[2]) && !entry.getName().matches(".*(junit|hamcrest).*");
            (entry.isDirectory() || isBuilt ? own : archives).add(entry.toURI().toURL());
        }
        jars = new URLClassLoader(archives.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        output = read(Path.of(args[3]));
        listing = Path.of(args[4]);
        original = compile(Path.of(args[1]));
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    /** Takes the tests that darn lists, and then any others that the output or the probes name. */
    private void list() throws Exception {
        String text = read(listing);
        if (text.equals(listed)) {
            return;
        }
        listed = text;
        Set<Test> found = new LinkedHashSet<>();
        try (URLClassLoader loader = load(original)) {
            for (String[] words : text.lines().map(line -> (line + " ").split(" ", -1)).toList()) {
                List<Test> named = testsOf(words[1], loader).stream()
                        .filter(test -> words[2].isEmpty() || List.of("", words[2]).contains(test.method)).toList();
                found.addAll(named);
                if (words[0].equals("fails")) {
                    failing.addAll(named);
                }
            }
            String[] words = (output + theirs.getProperty("darn.callers")).split("[^\\w.$]+");
            for (String word : new LinkedHashSet<>(List.of(words))) {
                found.addAll(testsOf(word, loader));
                found.addAll(testsOf(word.replaceFirst("\\.[^.]*$", ""), loader));
            }
        }
        tests.clear();
        tests.addAll(found);
        if (failing.isEmpty()) { // the command hung, or its runner is unknown
            tests.sort(Comparator.comparing(test -> !output.contains(test.method)));
            failing.addAll(tests);
        }
    }

    private List<Test> testsOf(String name, URLClassLoader loader) {
        List<Test> found = new ArrayList<>();
        try {
            if (loader.findResource(name.replace('.', '/') + ".class") == null) {
                return found;
            }
            Class<?> type = Class.forName(name, false, loader);
            if (Modifier.isAbstract(type.getModifiers())) {
                return found;
            }
            if (isAnnotated(type, "org.junit.runner.RunWith", 0)) {
                return List.of(new Test(name, "", false));
            }
            boolean isOld = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .anyMatch(ancestor -> ancestor.getName().equals("junit.framework.TestCase"));
            for (Method method : methodsOf(type)) {
                if (isJupiter(method)) {
                    found.add(new Test(name, method.getName(), true));
                } else if (isAnnotated(method, "org.junit.Test", 0) || isOld && method.getName().startsWith("test")) {
                    found.add(new Test(name, method.getName(), false));
                }
            }
        } catch (ClassNotFoundException | LinkageError | IllegalArgumentException e) {
            return List.of(); // it was only a word
        }
        return found;
    }

    /** A method comes before any that it overrides. */
    private static List<Method> methodsOf(Class<?> type) {
        Stream<Method> declared = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(ancestor -> Stream.of(ancestor.getDeclaredMethods()));
        return Stream.concat(declared, Stream.of(type.getMethods())).distinct()
                .sorted(Comparator.comparing(Method::getName)).toList();
    }

    private static boolean isJupiter(Method method) {
        return isAnnotated(method, "org.junit.platform.commons.annotation.Testable", 3);
    }

    /** An annotation may carry the one that is sought, down to a depth. */
    private static boolean isAnnotated(AnnotatedElement element, String name, int depth) {
        return Stream.of(element.getAnnotations()).map(Annotation::annotationType)
                .anyMatch(type -> type.getName().equals(name) || depth > 0 && isAnnotated(type, name, depth - 1));
    }

    private String judge(Path source, long quick, long most) throws Exception {
        list();
        if (original == null || tests.isEmpty() || !failsAsUsual(most)) {
            return "unlike";
        }
        Path built = compile(source);
        if (built == null) {
            return "unbuilt";
        }
        try (URLClassLoader loader = load(built)) {
            long spent = 0;
            for (Test test : List.copyOf(tests)) {
                if (spent > OTHERS_MILLIS && !failing.contains(test)) {
                    continue;
                }
                Outcome outcome = attempt(loader, test, quick, most);
                spent += outcome.millis;
                if (!outcome.passes() && tests.remove(test) && (failing.contains(test) || usual.get(test).passes())) {
                    tests.add(0, test);
                    return outcome.verdict;
                }
            }
            return "passes";
        } finally {
            try (Stream<Path> old = Files.walk(built)) {
                old.sorted(Comparator.reverseOrder()).forEach(p -> p.toFile().delete());
            }
        }
    }

    /** A test that fails here for a reason of its own, such as a file that it cannot find, would fail every version. */
    private boolean failsAsUsual(long most) throws Exception {
        Test first = tests.get(0);
        if (usual.isEmpty() && !learn(first, most).verdict.equals("late")) {
            learn(first, most); // the first run has paid for loading JUnit
        }
        Throwable cause = usual.containsKey(first) ? usual.get(first).cause : null;
        return cause == null || cause instanceof AssertionError || output.contains(cause.getClass().getSimpleName());
    }

    private Outcome learn(Test test, long most) throws Exception {
        try (URLClassLoader loader = load(original)) {
            usual.put(test, run(loader, test, Math.min(most, 10_000)));
        }
        return usual.get(test);
    }

    /** A test's limit follows its usual time, which is measured only once a version has not passed it. */
    private Outcome attempt(ClassLoader loader, Test test, long quick, long most) throws Exception {
        Outcome known = usual.get(test);
        if (known != null) {
            return run(loader, test, known.verdict.equals("late") ? quick : Math.max(quick, 4 * known.millis));
        }
        Outcome outcome = run(loader, test, Math.max(quick, Math.min(most, 3000)));
        if (!outcome.passes()) {
            learn(test, most);
        }
        return outcome;
    }

    private URLClassLoader load(Path built) throws IOException {
        URL[] path = Stream.concat(Stream.of(built.toUri().toURL()), own.stream()).toArray(URL[]::new);
        URLClassLoader loader = new URLClassLoader(path, jars);
        loader.setDefaultAssertionStatus(Boolean.parseBoolean(theirs.getProperty("darn.assertions")));
        return loader;
    }

    /** Returns a new folder of classes, or null. */
    private Path compile(Path source) throws IOException {
        Path built = Files.createTempDirectory("classes");
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(built.toFile()));
        String text = read(source);
        JavaFileObject unit = new SimpleJavaFileObject(source.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }
        };
        List<String> options = List.of("-proc:none", "-nowarn");
        if (compiler.getTask(Writer.nullWriter(), files, null, options, null, List.of(unit)).call()) {
            return built;
        }
        built.toFile().delete();
        return null;
    }

    /** The limit is on the test's own processor time, so that a busy machine changes no verdict. */
    private Outcome run(ClassLoader loader, Test test, long limit) throws Exception {
        long[] nanos = {0};
        FutureTask<Throwable> task = new FutureTask<>(() -> {
            try {
                Class<?> type = loader.loadClass(test.type);
                return test.isJupiter ? runJupiter(type, test.method) : runVintage(type, test.method);
            } finally {
                nanos[0] = THREADS.getCurrentThreadCpuTime();
            }
        });
        Thread thread = new Thread(task);
        thread.setContextClassLoader(loader);
        thread.start();
        final long step = 10;
        try {
            for (long waited = 0; waited < WAITING_FACTOR * limit; ) {
                try {
                    Throwable cause = task.get(step, TimeUnit.MILLISECONDS);
                    return new Outcome(cause == null ? "passes" : "fails", nanos[0] / 1_000_000, cause);
                } catch (TimeoutException e) {
                    waited += step;
                }
                if (THREADS.getThreadCpuTime(thread.getId()) / 1_000_000 > limit) {
                    break;
                }
            }
            return new Outcome("late", limit, null);
        } catch (ExecutionException e) {
            return new Outcome("fails", nanos[0] / 1_000_000, e.getCause());
        } finally {
            stopThreadsOf(loader);
        }
    }

    /** Returns why the test failed, or null. */
    private Throwable runVintage(Class<?> type, String method) throws Exception {
        Class<?> request = jars.loadClass("org.junit.runner.Request");
        Class<?> core = jars.loadClass("org.junit.runner.JUnitCore");
        Object wanted = method.isEmpty() ? request.getMethod("aClass", Class.class).invoke(null, type)
                : request.getMethod("method", Class.class, String.class).invoke(null, type, method);
        Object result = core.getMethod("run", request).invoke(core.getConstructor().newInstance(), wanted);
        return firstCause(result, result.getClass(), jars.loadClass("org.junit.runner.notification.Failure"));
    }

    private Throwable runJupiter(Class<?> type, String name) throws Exception {
        Method select = platform("engine.discovery.DiscoverySelectors")
                .getMethod("selectMethod", Class.class, Method.class);
        List<Object> selectors = new ArrayList<>();
        Set<List<Class<?>>> overloads = new HashSet<>();
        for (Method method : methodsOf(type)) {
            if (method.getName().equals(name) && overloads.add(List.of(method.getParameterTypes()))) {
                selectors.add(select.invoke(null, type, method));
            }
        }
        Class<?> builder = platform("launcher.core.LauncherDiscoveryRequestBuilder");
        Object building = builder.getMethod("request").invoke(null);
        builder.getMethod("selectors", List.class).invoke(building, selectors);
        Object request = builder.getMethod("build").invoke(building);

        if (launcher == null) {
            launcher = platform("launcher.core.LauncherFactory").getMethod("create").invoke(null);
        }
        Object listener = platform("launcher.listeners.SummaryGeneratingListener").getConstructor().newInstance();
        Object listeners = Array.newInstance(platform("launcher.TestExecutionListener"), 1);
        Array.set(listeners, 0, listener);
        platform("launcher.Launcher")
                .getMethod("execute", platform("launcher.LauncherDiscoveryRequest"), listeners.getClass())
                .invoke(launcher, request, listeners);
        Object summary = listener.getClass().getMethod("getSummary").invoke(listener);
        String summaries = "launcher.listeners.TestExecutionSummary";
        return firstCause(summary, platform(summaries), platform(summaries + "$Failure"));
    }

    private Class<?> platform(String name) throws ClassNotFoundException {
        return jars.loadClass("org.junit.platform." + name);
    }

    private static Throwable firstCause(Object result, Class<?> results, Class<?> failure) throws Exception {
        List<?> failures = (List<?>) results.getMethod("getFailures").invoke(result);
        return failures.isEmpty() ? null : (Throwable) failure.getMethod("getException").invoke(failures.get(0));
    }

    /** darn has each loop and method check for an interruption. If a thread misses it, this JVM ends. */
    private static void stopThreadsOf(ClassLoader loader) throws InterruptedException {
        Thread[] all = new Thread[2 * Thread.activeCount()];
        List<Thread> left = Stream.of(all).limit(Thread.enumerate(all))
                .filter(t -> t.getContextClassLoader() == loader).toList();
        for (Thread thread : left) {
            long end = THREADS.getThreadCpuTime(thread.getId()) + TimeUnit.SECONDS.toNanos(1);
            // JUnit 5 clears an interruption before it goes on to the next of a test's arguments.
            for (int i = 0; i == 0 || i < 200 && thread.getState() == Thread.State.RUNNABLE; i++) {
                thread.interrupt();
                thread.join(50);
                if (THREADS.getThreadCpuTime(thread.getId()) > end) {
                    Runtime.getRuntime().halt(1);
                }
            }
        }
    }
}
