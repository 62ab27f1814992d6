import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.*;

/**
 * Compiles versions of a program and runs them on examples, all in one JVM. Each run has a class loader and standard
 * streams of its own. A program that could tell the difference, or leave something behind, is declined, and darn gives
 * it a JVM of its own. Resident in the sandbox package has the protocol. This file keeps to what Java 11 has.
 */
public final class DarnHost {
    private static final int DECLINED = 0, HOSTED = -1;
    /** The status of a run that was stopped at its limit on time, as if by SIGXCPU. */
    private static final int LATE = -24;
    /** A run is not charged for this much time for each class that it is the first to load. */
    private static final long NANOS_PER_CLASS = 500_000;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final ClassLoadingMXBean loading = ManagementFactory.getClassLoadingMXBean();
    private final Charset encoding = encodingOf(System.out);
    private final PrintStream answers;
    /** What was last built, once it has been asked for. */
    private Program program;

    public static void main(String[] args) {
        try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3", UTF_8))) {
            DarnHost host = new DarnHost();
            if (args.length > 0) {
                save(Path.of(args[0]));
            }
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                host.serve(request.split(" ", -1));
            }
        } catch (IOException | InterruptedException e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1); // a run's thread may be alive
        }
    }

    /** Writes this file's classes to a jar, from which later JVMs start in a third of the time. */
    private static void save(Path jar) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Class<?> type : DarnHost.class.getNestMembers()) {
                String name = type.getName() + ".class";
                InputStream code = DarnHost.class.getClassLoader().getResourceAsStream(name);
                if (code == null) {
                    return;
                }
                zip.putNextEntry(new ZipEntry(name));
                code.transferTo(zip);
            }
        }
        Files.write(jar, bytes.toByteArray());
    }

    private DarnHost() throws IOException {
        answers = new PrintStream(new FileOutputStream("/dev/fd/4"), true, UTF_8);
        // With no path of their own, plugins are looked for on the class path, whatever -proc says.
        files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    }

    private static Charset encodingOf(PrintStream stream) {
        try {
            return (Charset) PrintStream.class.getMethod("charset").invoke(stream);
        } catch (ReflectiveOperationException before18) {
            return Charset.defaultCharset();
        }
    }

    private void serve(String[] request) throws IOException, InterruptedException {
        if (request[0].equals("ready")) {
            answers.println("ready");
        } else if (request[0].equals("build")) {
            answers.println(build(decode(request[1], ",", UTF_8)) ? "built" : "unbuilt");
        } else {
            Charset ofArguments = Charset.forName(System.getProperty("sun.jnu.encoding"));
            run(decode(request[0], ",", ofArguments), decode(request[1], ";", UTF_8), Long.parseLong(request[2]));
        }
    }

    private static List<String> decode(String field, String end, Charset charset) {
        String[] words = field.split(end, -1);
        List<String> decoded = new ArrayList<>();
        for (String word : Arrays.copyOf(words, words.length - 1)) {
            byte[] bytes = new byte[word.length() / 2];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) Integer.parseInt(word, 2 * i, 2 * i + 2, 16);
            }
            decoded.add(new String(bytes, charset));
        }
        return decoded;
    }

    private boolean build(List<String> arguments) throws IOException {
        program = null;
        List<String> options = new ArrayList<>();
        List<Source> sources = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.endsWith(".java")) {
                sources.add(new Source(Path.of(argument)));
            } else {
                options.add(argument);
            }
        }
        StringWriter said = new StringWriter();
        DiagnosticCollector<JavaFileObject> slips = new DiagnosticCollector<>();
        JavacTask parser = (JavacTask) javac.getTask(said, files, slips, options, null, sources);
        Iterable<? extends CompilationUnitTree> units = parser.parse();
        if (slips.getDiagnostics().stream().noneMatch(slip -> slip.getKind() == Diagnostic.Kind.ERROR)) {
            Iterator<Source> next = sources.iterator();
            units.forEach(unit -> next.next().addChecks(unit, Trees.instance(parser).getSourcePositions()));
            // One build then finds the candidates with errors of flow as well as those with errors of type.
            options.add("-XDshould-stop.ifError=FLOW");
        }
        boolean built = javac.getTask(said, files, null, options, null, sources).call();
        new FileOutputStream(FileDescriptor.err).write(said.toString().getBytes(UTF_8));
        return built;
    }

    /** The first argument names the main class. */
    private void run(List<String> arguments, List<String> variables, long micros)
            throws IOException, InterruptedException {
        if (program == null) {
            program = new Program(arguments.get(0));
        }
        Method main = program.isFit ? program.loadMain() : null;
        if (main == null) {
            answers.println(DECLINED);
            return;
        }
        answers.println(HOSTED);
        Locale locale = Locale.getDefault();
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        Run run = new Run(main, arguments.subList(1, arguments.size()), variables, encoding);
        long spent = watch(run, 1000 * micros);
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.FORMAT, format);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        if (run.status == LATE && program.opensFiles) {
            System.gc(); // which closes those that its loop left open
        }
        run.out.writeTo(new FileOutputStream(FileDescriptor.out));
        run.err.writeTo(new FileOutputStream(FileDescriptor.err));
        answers.print(run.status + "\n" + spent / 1000 + "\n");
    }

    /** Returns a run's nanoseconds of processor time. If the run cannot be stopped, darn ends this JVM. */
    private long watch(Run run, long limit) throws InterruptedException {
        long known = loading.getTotalLoadedClassCount();
        Thread thread = new Thread(() -> {
            run.call();
            run.spent = Math.max(threads.getCurrentThreadCpuTime() - excusedSince(known), 0);
        }, "main");
        thread.start();
        for (long left = limit; thread.isAlive(); ) {
            thread.join(Math.max(left / 1_000_000, 1));
            @SuppressWarnings("deprecation") // the new name needs Java 19
            long spent = threads.getThreadCpuTime(thread.getId());
            left = limit + excusedSince(known) - spent;
            if (left <= 0) {
                run.end(LATE);
            }
        }
        return run.spent;
    }

    private long excusedSince(long classesKnown) {
        return NANOS_PER_CLASS * (loading.getTotalLoadedClassCount() - classesKnown);
    }

    /** One of a program's files. */
    private static final class Source extends SimpleJavaFileObject {
        /**
         * This does nothing in a JVM of the program's own, and here Run's method is called in its place. The cast
         * keeps a variable called java from hiding the package.
         */
        private static final String CHECK = "((java.lang.ref.Reference<?>) null).reachabilityFence(null);";

        private final StringBuilder text;

        Source(Path path) throws IOException {
            super(path.toUri(), Kind.SOURCE);
            text = new StringBuilder(new String(Files.readAllBytes(path), UTF_8));
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text.toString();
        }

        /** Starts each loop's and method's body with a check. Every line keeps its number. */
        void addChecks(CompilationUnitTree unit, SourcePositions positions) {
            NavigableMap<Long, String> additions = new TreeMap<>();
            new TreeScanner<Void, Void>() {
                @Override
                public Void scan(Tree tree, Void none) {
                    Tree body = bodyOf(tree);
                    if (body != null && positions.getEndPosition(unit, body) > 0) {
                        additions.merge(positions.getStartPosition(unit, body), "{" + CHECK, String::concat);
                        additions.merge(positions.getEndPosition(unit, body), "}", (later, brace) -> brace + later);
                    }
                    return super.scan(tree, none);
                }
            }.scan(unit, null);
            additions.descendingMap().forEach((at, code) -> text.insert(at.intValue(), code));
        }

        /** A constructor has none here, since it may have to start with a call of another. */
        private static Tree bodyOf(Tree tree) {
            if (tree instanceof WhileLoopTree) {
                return ((WhileLoopTree) tree).getStatement();
            } else if (tree instanceof DoWhileLoopTree) {
                return ((DoWhileLoopTree) tree).getStatement();
            } else if (tree instanceof ForLoopTree) {
                return ((ForLoopTree) tree).getStatement();
            } else if (tree instanceof EnhancedForLoopTree) {
                return ((EnhancedForLoopTree) tree).getStatement();
            } else if (tree instanceof MethodTree && ((MethodTree) tree).getReturnType() != null) {
                return ((MethodTree) tree).getBody();
            }
            return null;
        }
    }

    /** One run of a program. The program's classes call the public methods in place of the JDK's. */
    public static final class Run {
        private static final Error ENDED = new Error("the run has ended");
        private static final int MAX_OUTPUT = 2 << 20;
        private static Run current;
        private static volatile boolean hasEnded;

        private final Method main;
        private final String[] arguments;
        private final List<String> variables;
        private final Charset encoding;
        private final Sink out = new Sink(), err = new Sink();
        private BufferedReader lines;
        private int status;
        private long spent;

        private Run(Method main, List<String> arguments, List<String> variables, Charset encoding) {
            this.main = main;
            this.arguments = arguments.toArray(new String[0]);
            this.variables = variables;
            this.encoding = encoding;
            current = this;
            hasEnded = false;
            System.setOut(printerTo(out));
            System.setErr(printerTo(err));
            System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
                @Override
                public void close() {}
            }));
        }

        private PrintStream printerTo(Sink sink) {
            return new PrintStream(new BufferedOutputStream(sink, 128), true, encoding);
        }

        private void call() {
            Throwable thrown = null;
            try {
                Object receiver = null;
                if (!Modifier.isStatic(main.getModifiers())) {
                    Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                    constructor.setAccessible(true);
                    receiver = constructor.newInstance();
                }
                main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
            } catch (InvocationTargetException e) {
                thrown = e.getCause();
            } catch (ReflectiveOperationException | Error e) {
                thrown = e;
            }
            try {
                if (thrown != null && !hasEnded) {
                    report(thrown);
                }
            } catch (RuntimeException | Error e) {
                if (!hasEnded) {
                    Runtime.getRuntime().halt(1);
                }
            }
            end(thrown == null ? 0 : 1);
        }

        private static void report(Throwable thrown) {
            // An earlier run may have overflowed its stack while one of the JDK's classes was being initialised.
            boolean unlinked = thrown instanceof LinkageError && !(thrown instanceof ExceptionInInitializerError);
            if (unlinked || thrown instanceof InternalError || thrown instanceof ReflectiveOperationException) {
                Runtime.getRuntime().halt(1);
            }
            StackTraceElement[] frames = thrown.getStackTrace();
            int kept = frames.length;
            while (kept > 0 && isOfHost(frames[kept - 1])) {
                kept--;
            }
            thrown.setStackTrace(Arrays.copyOf(frames, kept));
            System.err.print("Exception in thread \"main\" ");
            thrown.printStackTrace();
        }

        private static boolean isOfHost(StackTraceElement frame) {
            return frame.getModuleName() != null || frame.getClassName().startsWith("DarnHost");
        }

        /** The first ending counts. What the program does as its stack unwinds is not seen. */
        private synchronized void end(int status) {
            if (!hasEnded) {
                this.status = status;
                hasEnded = true;
            }
        }

        /** Each loop and method calls this, since Java cannot kill a thread. */
        public static void reachabilityFence(Object unused) {
            if (hasEnded) {
                throw ENDED;
            }
        }

        public static void exit(int status) {
            current.end(status & 0xFF);
            throw ENDED;
        }

        public static String getenv(String name) {
            for (String variable : current.variables) {
                if (variable.startsWith(name + "=")) {
                    return variable.substring(name.length() + 1);
                }
            }
            return System.getenv(name);
        }

        /** Java 25's own would keep the first run's input. */
        public static String readln() throws IOException {
            if (current.lines == null) {
                Charset charset = Charset.forName(System.getProperty("stdin.encoding", "UTF-8"));
                current.lines = new BufferedReader(new InputStreamReader(System.in, charset));
            }
            return current.lines.readLine();
        }

        public static String readln(String prompt) throws IOException {
            System.out.print(prompt);
            return readln();
        }

        /** Holds what is printed on a stream. darn knows a flood by its size. */
        private final class Sink extends ByteArrayOutputStream {
            @Override
            public void write(byte[] bytes, int start, int length) {
                reachabilityFence(null);
                super.write(bytes, start, Math.min(length, MAX_OUTPUT - count));
                if (count == MAX_OUTPUT) {
                    exit(1);
                }
            }
        }
    }

    /** The classes of the working directory that a main class leads to. */
    private static final class Program {
        /** The members of the JDK that keep nothing from one run to the next, unless UNFIT matches them too. */
        private static final Pattern FIT = Pattern.compile(String.join("|",
                "\\[",
                "java/(io|math|text|util|util/(function|random|regex|stream|concurrent/atomic))/[\\w$]+\\.",
                "java/(time|nio/charset)/", "java/nio/file/(Files|Paths?|StandardOpenOption)\\.",
                "java/util/concurrent/ThreadLocalRandom\\.",
                "java/lang/(?!System|Runtime\\b|Thread|Process|Class\\b|ClassLoader|Module|Stack[TW]|Secur)[\\w$]+\\.",
                "java/lang/System\\.(in|out|err|set(In|Out|Err)|arraycopy|currentTimeMillis|nanoTime|lineSeparator):",
                "java/lang/Class\\.(getName|getSimpleName|desiredAssertionStatus):",
                "java/lang/(runtime/|invoke/(StringConcatFactory|LambdaMetafactory)\\.)"));
        private static final Pattern UNFIT = Pattern.compile(String.join("|",
                "^java/(io/(FileDescriptor|Console|Piped)|util/(Timer|ServiceLoader|ResourceBundle|TimeZone\\.set))",
                "\\.(parallel\\w*|wait|finalize|deleteOnExit|getStackTrace):", "\\.printStackTrace:\\(L"));
        /** The methods for which Run has a stand-in. */
        private static final Pattern REPLACED = Pattern.compile("java/lang/(System\\.(exit:|getenv:\\(L)|"
                + "IO\\.readln:|ref/Reference\\.reachabilityFence:)");
        /** The classes that darn adds to a program. */
        private static final Pattern DARNS = Pattern.compile("(.*/)?Darn(Choice|Coverage)");

        private final Map<String, byte[]> classes = new HashMap<>();
        private final String mainClass;
        private boolean isFit = true, opensFiles;

        Program(String mainClass) throws IOException {
            this.mainClass = mainClass;
            isFit = add(mainClass.replace('.', '/')) && isFit;
        }

        /** Reports whether a class is the program's own. */
        private boolean add(String name) throws IOException {
            if (classes.containsKey(name)) {
                return true;
            }
            File file = new File(name + ".class");
            if (name.startsWith("java/") || !file.isFile()) {
                return false;
            }
            ClassFile read = new ClassFile(Files.readAllBytes(file.toPath()));
            Map<Integer, String> members = read.members();
            classes.put(name, read.redirecting(members, REPLACED, Run.class.getName()));
            for (String other : read.classes()) {
                isFit &= add(other) || other.startsWith("java/") || other.startsWith("[");
            }
            for (String member : members.values()) {
                if (!DARNS.matcher(name).matches()) {
                    isFit &= isFit(member);
                    opensFiles |= member.startsWith("java/nio/") || member.matches("java/io/File.*|.*<init>.*File.*");
                }
            }
            return true;
        }

        private boolean isFit(String member) {
            boolean isOwn = classes.containsKey(member.substring(0, member.indexOf('.')));
            boolean isKnown = isOwn || FIT.matcher(member).lookingAt() || REPLACED.matcher(member).lookingAt();
            return isKnown && !UNFIT.matcher(member).find();
        }

        /** Returns the main method of a new copy of the classes, or null if it is not of the usual forms. */
        Method loadMain() {
            ClassLoader loader = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
                @Override
                protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                    byte[] code = classes.get(name.replace('.', '/'));
                    if (code == null) {
                        return name.equals(Run.class.getName()) ? Run.class : super.loadClass(name, resolve);
                    }
                    Class<?> loaded = findLoadedClass(name);
                    return loaded != null ? loaded : defineClass(name, code, 0, code.length);
                }

                /** Finds one that only a signature names. */
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                    try {
                        if (add(name.replace('.', '/'))) {
                            return loadClass(name, false);
                        }
                    } catch (IOException e) {
                        throw new ClassNotFoundException(name, e);
                    }
                    throw new ClassNotFoundException(name);
                }
            };
            try {
                return mainOf(loader.loadClass(mainClass));
            } catch (ClassNotFoundException | LinkageError e) {
                return null;
            }
        }

        private static Method mainOf(Class<?> type) {
            List<Method> mains = new ArrayList<>(List.of(type.getDeclaredMethods()));
            mains.removeIf(method -> !method.getName().equals("main"));
            if (mains.size() != 1 || mains.get(0).getReturnType() != void.class) {
                return null;
            }
            Method main = mains.get(0);
            int modifiers = main.getModifiers();
            boolean takesArguments = Arrays.equals(main.getParameterTypes(), new Class<?>[] {String[].class});
            boolean isClassic = takesArguments && Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers);
            boolean isCompact = Runtime.version().feature() >= 25 && !Modifier.isPrivate(modifiers)
                    && (takesArguments || main.getParameterCount() == 0);
            main.setAccessible(true);
            return isClassic || isCompact ? main : null;
        }
    }

    /** The constant pool of a class file, as section 4.4 of the JVM's specification lays it out. */
    private static final class ClassFile {
        private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
        private static final int COUNT_AT = 8;
        /** The bytes that follow each tag, apart from a text's characters. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        private final byte[] bytes;
        /** Where each constant starts, or zero for the second half of a long or a double. */
        private final int[] starts;
        private final int end;

        ClassFile(byte[] bytes) {
            this.bytes = bytes;
            starts = new int[number(COUNT_AT)];
            int at = COUNT_AT + 2;
            for (int i = 1; i < starts.length; i++) {
                starts[i] = at;
                int tag = bytes[at];
                at += 1 + SIZES[tag] + (tag == TEXT ? number(at + 1) : 0);
                if (tag == LONG || tag == DOUBLE) {
                    i++;
                }
            }
            end = at;
        }

        private int number(int at) {
            return (bytes[at] & 0xFF) << 8 | bytes[at + 1] & 0xFF;
        }

        /** Returns where the constant starts to which a constant's first or second field refers. */
        private int follow(int start, int field) {
            return starts[number(start + 1 + 2 * field)];
        }

        private String text(int start) {
            return new String(bytes, start + 3, number(start + 1), UTF_8);
        }

        List<String> classes() {
            List<String> names = new ArrayList<>();
            for (int start : starts) {
                if (bytes[start] == CLASS) {
                    names.add(text(follow(start, 0)));
                }
            }
            return names;
        }

        /** Returns the fields and methods that are used, as "class.name:type", by where each one's constant starts. */
        Map<Integer, String> members() {
            Map<Integer, String> members = new HashMap<>();
            for (int start : starts) {
                if (FIELD <= bytes[start] && bytes[start] <= INTERFACE_METHOD) {
                    String owner = text(follow(follow(start, 0), 0));
                    int signature = follow(start, 1);
                    members.put(start, owner + "." + text(follow(signature, 0)) + ":" + text(follow(signature, 1)));
                }
            }
            return members;
        }

        /** Returns the class file with some static methods taken from another class. */
        byte[] redirecting(Map<Integer, String> members, Pattern methods, String owner) {
            byte[] name = owner.getBytes(UTF_8);
            ByteBuffer out = ByteBuffer.allocate(bytes.length + name.length + 6).put(bytes, 0, end);
            out.put((byte) TEXT).putShort((short) name.length).put(name);
            out.put((byte) CLASS).putShort((short) starts.length);
            out.put(bytes, end, bytes.length - end);
            out.putShort(COUNT_AT, (short) (starts.length + 2));
            members.forEach((start, member) -> {
                if (methods.matcher(member).lookingAt()) {
                    out.putShort(start + 1, (short) (starts.length + 1));
                }
            });
            return out.array();
        }
    }
}
