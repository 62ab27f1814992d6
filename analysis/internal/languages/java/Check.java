import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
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
    private static final int MAX_ERRORS = 50;
    private static final List<String> OPTIONS = List.of("-proc:none", "-implicit:none", "-Xlint:none");
    /** In a project, the errors that missing libraries cause must neither use up the limit nor stop the analysis. */
    private static final List<String> IN_PROJECT =
            List.of("-Xmaxerrs", "5000", "-Xprefer:source", "-XDshould-stop.ifError=FLOW");
    private static final Pattern OF_FLOW = Pattern.compile("initialized|missing\\.ret|unreachable|unreported");
    private static final Pattern ABOUT_A_NAME =
            Pattern.compile("cant\\.resolve|doesnt\\.exist|report\\.access|does\\.not\\.override");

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
                boolean complete = Boolean.parseBoolean(fields[2]);
                answer(check.run(source, fields[1], complete, fields[4], Boolean.parseBoolean(fields[5])));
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

    /** A source is complete if all of its build is in sight, and alone if nothing but javac would build it. */
    private String run(Source source, String roots, boolean complete, String libraries, boolean alone)
            throws IOException {
        // With no path of their own, plugins are looked for on the class path, whatever -proc says.
        disk.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        disk.setLocation(StandardLocation.CLASS_PATH, paths(libraries));
        disk.setLocation(StandardLocation.SOURCE_PATH, paths(roots));
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        StringWriter printed = new StringWriter();
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(alone || source.name.isEmpty() ? List.of("-Xmaxerrs", "" + MAX_ERRORS) : IN_PROJECT);
        JavacTask task = (JavacTask) javac.getTask(printed, files, diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }, options, null, List.of(source));
        Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
        boolean parsed = errors.isEmpty();
        CompilationUnitTree unit = units.hasNext() ? units.next() : null;
        if (parsed && unit != null && !source.name.equals("module-info")) {
            task.analyze();
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            // javac reports a bad import of a whole package after the errors that it causes.
            errors.sort(Comparator.comparing(e -> e.getSource() != source || importAt(e, unit, positions) == null));
            if (!alone && !source.name.isEmpty() && !errors.isEmpty()) {
                List<Diagnostic<? extends JavaFileObject>> all = List.copyOf(errors); // judging them may report more
                return sift(source, all, new Doubts(task, unit, all, paths(roots), complete), task, unit);
            }
            // Where a library is out of sight, any error but one of syntax may be its doing.
            if (errors.stream().anyMatch(e -> e.getSource() != source || inForeignImport(e, unit, positions))) {
                return alone ? firstCause(source, errors, task, unit) : "";
            }
        }
        // Where later versions throw, Java 11 prints the stack.
        if (errors.isEmpty() && printed.toString().contains("\tat ")) {
            return failure(printed.toString());
        }
        // Looking for names may report more errors.
        int count = Math.min(errors.size(), MAX_ERRORS);
        return describeAll(source, List.copyOf(errors.subList(0, count)), parsed, task, unit);
    }

    /** Describes a file of a project: its certain errors, and then those that are doubtful. */
    private static String sift(Source source, List<Diagnostic<? extends JavaFileObject>> errors, Doubts doubts,
            JavacTask task, CompilationUnitTree unit) throws IOException {
        List<Diagnostic<? extends JavaFileObject>> certain = new ArrayList<>();
        StringBuilder doubtful = new StringBuilder();
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            if (error.getSource() != source) {
                continue;
            }
            if (doubts.isDoubtful(error)) {
                doubtful.append(" ?").append(source.describe(error, MEANING));
            } else if (certain.size() < MAX_ERRORS) {
                certain.add(error);
            }
        }
        if (certain.stream().anyMatch(e -> laterPhase(e) == MEANING)) {
            certain.removeIf(e -> laterPhase(e) == FLOW); // which may follow from the others
        }
        if (doubts.isCutShort()) {
            errors.stream().filter(e -> doubts.isBroken(e.getSource())).findFirst()
                    .ifPresent(e -> doubtful.append(" ?").append(source.describeElsewhere(e)));
        }
        return describeAll(source, certain, true, task, unit) + doubtful;
    }

    private static String describeAll(Source source, List<Diagnostic<? extends JavaFileObject>> errors, boolean parsed,
            JavacTask task, CompilationUnitTree unit) throws IOException {
        List<String> described = new ArrayList<>();
        for (Diagnostic<?> error : errors) {
            String names = ABOUT_A_NAME.matcher(error.getCode()).find() ? new Names(task, unit).at(error) : "";
            described.add(source.describe(error, parsed ? laterPhase(error) : PARSING) + "," + encode(names));
            if (!parsed && !Novelty.on(source.text, source.offset(error.getPosition()), "", true).isEmpty()) {
                break; // from here on, javac is misreading the program
            }
        }
        return String.join(" ", described);
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    /** Describes the imports that fail or, if none does, the first error in another file. The rest may follow. */
    private static String firstCause(Source source, List<Diagnostic<? extends JavaFileObject>> errors,
            JavacTask task, CompilationUnitTree unit) throws IOException {
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        List<Diagnostic<? extends JavaFileObject>> imports = new ArrayList<>(errors);
        imports.removeIf(e -> e.getSource() != source || !inForeignImport(e, unit, positions));
        if (!imports.isEmpty()) {
            return describeAll(source, imports, true, task, unit);
        }
        return errors.stream().filter(e -> e.getSource() != source && e.getSource() != null).findFirst()
                .map(source::describeElsewhere).orElse("");
    }

    private static int laterPhase(Diagnostic<?> error) {
        return OF_FLOW.matcher(error.getCode()).find() ? FLOW : MEANING;
    }

    private static boolean inForeignImport(Diagnostic<?> error, CompilationUnitTree unit, SourcePositions positions) {
        ImportTree line = importAt(error, unit, positions);
        return line != null && !line.getQualifiedIdentifier().toString().toLowerCase(Locale.ROOT).startsWith("java.");
    }

    /** Returns the import that an error is in, or null. */
    static ImportTree importAt(Diagnostic<?> error, CompilationUnitTree unit, SourcePositions positions) {
        for (ImportTree line : unit.getImports()) {
            long at = error.getPosition();
            if (positions.getStartPosition(unit, line) <= at && at < positions.getEndPosition(unit, line)) {
                return line;
            }
        }
        return null;
    }

    /** Finds the innermost tree at an offset, or returns null. */
    static TreePath treeAt(Trees trees, CompilationUnitTree unit, long at) {
        SourcePositions positions = trees.getSourcePositions();
        TreePath[] place = {null};
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (tree == null || at < positions.getStartPosition(unit, tree)
                        || at >= positions.getEndPosition(unit, tree)) {
                    return null;
                }
                place[0] = new TreePath(getCurrentPath(), tree);
                return super.scan(tree, null);
            }
        }.scan(new TreePath(unit), null);
        return place[0];
    }

    static final class Source extends SimpleJavaFileObject {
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
            if (phase == PARSING || error.getCode().contains("cant.resolve")) {
                message += Novelty.on(text, offset(error.getPosition()), message, phase == PARSING);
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
            int at = offset(position);
            long line = text.substring(0, at).chars().filter(c -> c == '\n').count() + 1;
            int column = text.substring(text.lastIndexOf('\n', at - 1) + 1, at).getBytes(UTF_8).length + 1;
            String start = message.substring(0, Math.min(message.length(), MAX_MESSAGE));
            return line + "," + column + "," + phase + "," + encode(start);
        }

        int offset(long position) {
            return (int) Math.max(0, Math.min(position, text.length()));
        }
    }

    /** Something that came to Java in a later release than 11. An older javac reports it as a slip. */
    private static final class Novelty {
        private static final List<Novelty> ALL = List.of(
                new Novelty(14, true, "a switch with arrows",
                        "^\\s*(case\\b[^:]*|default\\s*)->|(=|return)\\s*switch\\b"),
                new Novelty(15, true, "a text block", "\"\"\"\\s*$"),
                new Novelty(16, true, "a record", "\\brecord\\s+[A-Z]\\w*\\s*[(<]"),
                new Novelty(16, true, "a name after instanceof", "\\binstanceof\\s+[A-Z][\\w.<>?]*\\s+[a-z]"),
                new Novelty(17, true, "a sealed class", "\\bsealed\\s+(abstract\\s+)?(class|interface)\\b"),
                new Novelty(21, true, "a pattern in a switch",
                        "^\\s*case\\s+(null\\b|[A-Z][\\w.]*(\\s+[a-z]|\\s*\\())"),
                new Novelty(21, true, "a record pattern", "\\binstanceof\\s+[A-Z][\\w.]*\\s*\\("),
                new Novelty(22, true, "'_' as a name", "[\\s(,]_\\s*(->|[:=,)])"),
                new Novelty(25, true, "importing a module", "^\\s*import\\s+module\\s"),
                new Novelty(25, false, "the class IO", "symbol: variable IO;"),
                new Novelty(21, false, "this method of a list",
                        "method (\\w+(First|Last)|reversed)\\(.*java\\.util\\.(Array)?List<"));
        private static final Pattern CLASS = Pattern.compile("(?m)^[\\w \\t]*\\b(class|interface|enum)\\s+\\w");
        private static final Pattern BARE_MAIN = Pattern.compile("(?m)^\\W{0,3}void\\s+main\\s*\\(");
        private static final int RUNNING = Runtime.version().feature();

        private final int release;
        private final boolean isSyntax;
        private final String what;
        private final Pattern pattern;

        Novelty(int release, boolean isSyntax, String what, String pattern) {
            this.release = release;
            this.isSyntax = isSyntax;
            this.what = what;
            this.pattern = Pattern.compile(pattern);
        }

        /** Returns what to add to an error's message. Syntax is told by its line, and a name by the message. */
        static String on(String text, int at, String message, boolean isSyntax) {
            String line = text.substring(text.lastIndexOf('\n', at - 1) + 1).lines().findFirst().orElse("");
            String sign = isSyntax ? line : message;
            for (Novelty novelty : ALL) {
                if (novelty.release > RUNNING && novelty.isSyntax == isSyntax && novelty.pattern.matcher(sign).find()) {
                    return needs(novelty.what, novelty.release);
                }
            }
            boolean isCompact = isSyntax && RUNNING < 25 && BARE_MAIN.matcher(text).find();
            return isCompact && !CLASS.matcher(text).find() ? needs("a main method outside a class", 25) : "";
        }

        private static String needs(String what, int release) {
            return "; " + what + " needs Java " + release + ", and this is Java " + RUNNING;
        }
    }

    /** The names that could stand where one is unknown, as toolchain.Helper describes them. Locals are left out. */
    private static final class Names {
        private static final int MOST = 600;
        /** The packages in which a class is looked for even if it is misspelled. */
        private static final List<String> USUAL = List.of("java.lang", "java.util", "java.io");
        /** The folder of each package that the JDK exports. */
        private static Map<String, Path> jdk;

        private final JavacTask task;
        private final Trees trees;
        private final CompilationUnitTree unit;
        private final Set<String> found = new LinkedHashSet<>();
        private TreePath place;

        Names(JavacTask task, CompilationUnitTree unit) {
            this.task = task;
            this.trees = Trees.instance(task);
            this.unit = unit;
        }

        String at(Diagnostic<?> error) throws IOException {
            place = treeAt(trees, unit, error.getPosition());
            if (place == null) {
                return "";
            }
            Tree tree = place.getLeaf();
            if (error.getCode().contains("doesnt.exist") && tree instanceof MemberSelectTree) {
                tree = ((MemberSelectTree) tree).getExpression(); // javac takes an unknown class for a package
                while (tree instanceof MemberSelectTree) {
                    tree = ((MemberSelectTree) tree).getExpression();
                }
            }
            for (TreePath path = place; path != null; path = path.getParentPath()) {
                if (path.getLeaf() instanceof ImportTree) {
                    addClasses(path.getLeaf().toString().replaceAll("(?s).*\\.|;\\s*", ""));
                } else if (path.getLeaf() instanceof ClassTree && !(tree instanceof MemberSelectTree)) {
                    addMembers(trees.getElement(path));
                }
            }
            if (tree instanceof MemberSelectTree) {
                TypeMirror owner = trees.getTypeMirror(new TreePath(place, ((MemberSelectTree) tree).getExpression()));
                if (owner != null && owner.getKind() == TypeKind.DECLARED) {
                    addMembers(((DeclaredType) owner).asElement());
                } else if (owner != null && owner.getKind() == TypeKind.ARRAY) {
                    add("variable", "length", "int", false, "");
                }
            } else if (tree instanceof IdentifierTree) {
                addClasses(tree.toString());
                addStaticImports();
            }
            return found.stream().limit(MOST).collect(Collectors.joining("\n"));
        }

        private void add(String kind, CharSequence name, Object type, boolean isStatic, String parameters) {
            found.add(String.join("\t", kind, name, type.toString(), String.valueOf(isStatic)) + parameters);
        }

        private void addMembers(Element owner) {
            if (!(owner instanceof TypeElement)) {
                return;
            }
            for (Element member : task.getElements().getAllMembers((TypeElement) owner)) {
                Set<Modifier> modifiers = member.getModifiers();
                boolean isOfJdk = task.getElements().getPackageOf(member).toString().startsWith("java");
                if (isOfJdk && !modifiers.contains(Modifier.PUBLIC)) {
                    continue;
                }
                boolean isStatic = modifiers.contains(Modifier.STATIC);
                if (member.getKind() == ElementKind.METHOD) {
                    ExecutableElement method = (ExecutableElement) member;
                    StringBuilder parameters = new StringBuilder();
                    for (VariableElement parameter : method.getParameters()) {
                        parameters.append('\t').append(parameter.asType());
                    }
                    add("method", member.getSimpleName(), method.getReturnType(), isStatic, parameters.toString());
                } else if (member.getKind().isField()) {
                    add("variable", member.getSimpleName(), member.asType(), isStatic, "");
                } else if (member instanceof TypeElement) {
                    add("class", member.getSimpleName(), "", true, "");
                }
            }
        }

        private void addStaticImports() {
            for (ImportTree line : unit.getImports()) {
                String name = line.getQualifiedIdentifier().toString();
                if (line.isStatic() && name.endsWith(".*")) {
                    addMembers(task.getElements().getTypeElement(name.replace(".*", "")));
                }
            }
        }

        /** Adds the classes of the file's own package, and those of the JDK that have a name or nearly. */
        private void addClasses(String name) throws IOException {
            Element own = trees.getElement(new TreePath(unit));
            for (Element sibling : own == null ? List.<Element>of() : own.getEnclosedElements()) {
                add("class", sibling.getSimpleName(), "", true, "");
            }
            for (Map.Entry<String, Path> home : jdk().entrySet()) {
                if (!USUAL.contains(home.getKey())) {
                    addIfPublic(home.getKey(), name);
                    continue;
                }
                try (DirectoryStream<Path> classes = Files.newDirectoryStream(home.getValue())) {
                    for (Path file : classes) {
                        String other = file.getFileName().toString().replace(".class", "");
                        if (other.indexOf('$') < 0 && sharesLetters(name, other)) {
                            addIfPublic(home.getKey(), other);
                        }
                    }
                }
            }
        }

        private void addIfPublic(String home, String name) {
            if (!Character.isUpperCase(name.charAt(0)) || !Files.exists(jdk.get(home).resolve(name + ".class"))) {
                return;
            }
            TypeElement type = task.getElements().getTypeElement(home + "." + name);
            if (type != null && type.getModifiers().contains(Modifier.PUBLIC)) {
                add("class", name, home.equals("java.lang") ? "" : home, true, "");
            }
        }

        /** Reports whether each word has at most two letters that the other lacks. */
        private static boolean sharesLetters(String word, String other) {
            StringBuilder unmatched = new StringBuilder(other.toLowerCase(Locale.ROOT));
            int lacking = 0;
            for (char letter : word.toLowerCase(Locale.ROOT).toCharArray()) {
                int at = unmatched.indexOf(String.valueOf(letter));
                if (at < 0) {
                    lacking++;
                } else {
                    unmatched.deleteCharAt(at);
                }
            }
            return lacking <= 2 && unmatched.length() <= 2;
        }

        private static Map<String, Path> jdk() {
            if (jdk == null) {
                jdk = new TreeMap<>();
                Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
                for (Module module : ModuleLayer.boot().modules()) {
                    for (ModuleDescriptor.Exports exported : module.getDescriptor().exports()) {
                        String home = exported.source();
                        if (!exported.isQualified() && home.startsWith("java")) {
                            jdk.put(home, modules.resolve(module.getName()).resolve(home.replace('.', '/')));
                        }
                    }
                }
            }
            return jdk;
        }
    }
}
