import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * darn's helper for Java. It parses and analyses a text, with no annotation processors and no plugins, so
 * nothing of the project's is run. toolchain.Helper describes the protocol. It keeps to what Java 11 has.
 */
final class Check {
    private static final int PARSING = 0, MEANING = 1, FLOW = 2;
    private static final int MAX_MESSAGE = 2000;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-implicit:none", "-Xlint:none", "-Xmaxerrs", "50");
    private static final Pattern OF_FLOW = Pattern.compile("initialized|missing\\.ret|unreachable|unreported");
    /** A class that a build tool might generate or fetch. */
    private static final Pattern UNKNOWN_CLASS =
            Pattern.compile("symbol:\\s+(class|variable) [A-Z]|does not exist|cannot access");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager disk = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    /** Hides module-info.java, which would demand the project's dependencies. */
    private final JavaFileManager files = new ForwardingJavaFileManager<JavaFileManager>(disk) {
        @Override
        public JavaFileObject getJavaFileForInput(Location where, String name, JavaFileObject.Kind kind)
                throws IOException {
            boolean hidden = where == StandardLocation.SOURCE_PATH && name.equals("module-info");
            return hidden ? null : super.getJavaFileForInput(where, name, kind);
        }

        /** Hides pipes and devices, which would be read for ever. */
        @Override
        public Iterable<JavaFileObject> list(Location where, String name, Set<JavaFileObject.Kind> kinds,
                boolean recurse) throws IOException {
            List<JavaFileObject> found = new ArrayList<>();
            for (JavaFileObject file : super.list(where, name, kinds, recurse)) {
                if (where != StandardLocation.SOURCE_PATH || Files.isRegularFile(disk.asPath(file))) {
                    found.add(file);
                }
            }
            return found;
        }
    };

    public static void main(String[] args) throws IOException {
        Check check = new Check();
        answer("javac " + System.getProperty("java.version"));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = in.readLine(); request != null; request = in.readLine()) {
            String[] fields = request.split(" ", -1);
            for (int i = 0; i < fields.length; i++) {
                fields[i] = new String(Base64.getDecoder().decode(fields[i]), UTF_8);
            }
            try {
                Source source = new Source(fields[0], fields[3]);
                boolean built = Boolean.parseBoolean(fields[2]);
                answer(check.run(source, fields[1], built, fields[4], Boolean.parseBoolean(fields[5])));
            } catch (RuntimeException | VirtualMachineError crash) {
                answer(failure((crash.getCause() == null ? crash : crash.getCause()).getClass().getName()));
            }
        }
    }

    private static void answer(String text) {
        System.out.println("\ndarn: " + text + " .");
    }

    private static String failure(String trace) {
        if (trace.contains("OutOfMemoryError")) {
            return "!it ran out of memory";
        }
        if (trace.contains("StackOverflowError")) {
            return "!it is nested too deeply";
        }
        return "!" + trace.lines().findFirst().orElse("it crashed");
    }

    private static List<File> paths(String lines) {
        return lines.lines().map(File::new).collect(Collectors.toList());
    }

    /** A source is built if a build tool may supply classes, and alone if nothing but javac would build it. */
    private String run(Source source, String roots, boolean built, String libraries, boolean alone)
            throws IOException {
        // With no path of their own, plugins are looked for on the class path, whatever -proc says.
        disk.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        disk.setLocation(StandardLocation.CLASS_PATH, paths(libraries));
        disk.setLocation(StandardLocation.SOURCE_PATH, paths(roots));
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        StringWriter printed = new StringWriter();
        JavacTask task = (JavacTask) javac.getTask(printed, files, diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }, OPTIONS, null, List.of(source));
        Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
        boolean parsed = errors.isEmpty();
        if (parsed && units.hasNext() && !source.name.equals("module-info")) {
            CompilationUnitTree unit = units.next();
            task.analyze();
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            // Where a library is out of sight, any error but one of syntax may be its doing.
            if (errors.stream().anyMatch(e -> e.getSource() != source || inForeignImport(e, unit, positions)
                    || built && UNKNOWN_CLASS.matcher(e.getMessage(Locale.ROOT)).find())) {
                return alone ? firstCause(source, errors, unit, positions) : "";
            }
        }
        // Where later versions throw, Java 11 prints the stack.
        if (errors.isEmpty() && printed.toString().contains("\tat ")) {
            return failure(printed.toString());
        }
        return errors.stream().map(e -> source.describe(e, parsed ? laterPhase(e) : PARSING))
                .collect(Collectors.joining(" "));
    }

    /** Describes the imports that fail or, if none does, the first error in another file. The rest may follow. */
    private static String firstCause(Source source, List<Diagnostic<? extends JavaFileObject>> errors,
            CompilationUnitTree unit, SourcePositions positions) {
        String imports = errors.stream().filter(e -> e.getSource() == source && inForeignImport(e, unit, positions))
                .map(e -> source.describe(e, MEANING)).collect(Collectors.joining(" "));
        if (!imports.isEmpty()) {
            return imports;
        }
        return errors.stream().filter(e -> e.getSource() != source && e.getSource() != null).findFirst()
                .map(source::describeElsewhere).orElse("");
    }

    private static int laterPhase(Diagnostic<?> error) {
        return OF_FLOW.matcher(error.getCode()).find() ? FLOW : MEANING;
    }

    private static boolean inForeignImport(Diagnostic<?> error, CompilationUnitTree unit, SourcePositions positions) {
        for (ImportTree line : unit.getImports()) {
            long at = error.getPosition();
            if (positions.getStartPosition(unit, line) <= at && at < positions.getEndPosition(unit, line)) {
                return !line.getQualifiedIdentifier().toString().toLowerCase(Locale.ROOT).startsWith("java.");
            }
        }
        return false;
    }

    private static final class Source extends SimpleJavaFileObject {
        /** The file's name, without its extension. */
        final String name;
        final String text;

        Source(String name, String text) {
            super(URI.create("darn:///Buffer.java"), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A buffer that was never saved may hold a public class of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return name.isEmpty() ? !simpleName.endsWith("-info") : name.equals(simpleName);
        }

        String describe(Diagnostic<?> error, int phase) {
            String message = oneLine(error);
            if (error.getCode().equals("compiler.err.class.public.should.be.in.file")) {
                message += "; this file is " + name + ".java";
            }
            return entry(error.getPosition(), phase, message);
        }

        /** Places an error of another file where this one first names that file's class. */
        String describeElsewhere(Diagnostic<? extends JavaFileObject> error) {
            String file = new File(error.getSource().getName()).getName();
            Matcher use = Pattern.compile("\\b" + Pattern.quote(file.replace(".java", "")) + "\\b").matcher(text);
            String message = "in " + file + ":" + error.getLineNumber() + ": " + oneLine(error);
            return entry(use.find() ? use.start() : 0, MEANING, message);
        }

        private static String oneLine(Diagnostic<?> error) {
            return error.getMessage(Locale.ROOT).strip().replaceAll("\\s*\n\\s*", "; ").replaceAll(" +", " ");
        }

        private String entry(long position, int phase, String message) {
            int at = (int) Math.max(0, Math.min(position, text.length()));
            long line = text.substring(0, at).chars().filter(c -> c == '\n').count() + 1;
            int column = text.substring(text.lastIndexOf('\n', at - 1) + 1, at).getBytes(UTF_8).length + 1;
            byte[] start = message.substring(0, Math.min(message.length(), MAX_MESSAGE)).getBytes(UTF_8);
            return line + "," + column + "," + phase + "," + Base64.getEncoder().encodeToString(start);
        }
    }
}
