import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Tells the errors that are mistakes from those that a library or a generated class could explain, in a project whose
 * build may supply such classes. It is compiled as one file with Check.
 */
final class Doubts {
    private static final Pattern UNRESOLVED = Pattern.compile("cant\\.resolve|doesnt\\.exist");
    private static final Pattern OF_SYNTAX = Pattern.compile("\\.expected|illegal\\.(start|char)|premature|unclosed");
    /** What depends on the build's options, whatever is on the class path. */
    private static final Pattern OF_OPTIONS = Pattern.compile(
            "cant\\.access|not\\.visible|not\\.def\\.access\\.|preview|duplicate\\.class|in\\.other\\.module");
    /** What javac makes of a call when one of the types in a method's header is unknown. */
    private static final Pattern OF_HEADERS =
            Pattern.compile("unreported|never\\.thrown|ref\\.ambiguous|already\\.caught");
    /** A message gives a class that javac has found together with its package. */
    private static final Pattern BARE_CLASS =
            Pattern.compile("(?<![\\w.]|constructor |method |variable )[A-Z]\\w*[a-z]\\w*(?![\\w(])");
    private static final List<String> USUAL = List.of("java.util", "java.io", "java.nio.file", "java.nio.charset",
            "java.math", "java.net", "java.text", "java.time", "java.util.concurrent", "java.util.concurrent.atomic",
            "java.util.function", "java.util.regex", "java.util.stream");

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final List<File> roots;
    private final boolean complete;
    private final List<ImportTree> failedImports = new ArrayList<>();
    /** The other files that javac could not read, and which may so seem to lack members. */
    private final Set<JavaFileObject> broken = new HashSet<>();
    private boolean lacksClasses;

    /** A build is complete if its libraries are known, and it generates nothing. */
    Doubts(JavacTask task, CompilationUnitTree unit, List<Diagnostic<? extends JavaFileObject>> errors,
            List<File> roots, boolean complete) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.roots = roots;
        this.complete = complete;
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            boolean isOwn = error.getSource() instanceof Check.Source;
            ImportTree line = isOwn ? Check.importAt(error, unit, trees.getSourcePositions()) : null;
            if (line != null) {
                failedImports.add(line);
            }
            if (!isOwn && OF_SYNTAX.matcher(error.getCode()).find()) {
                broken.add(error.getSource());
            }
            lacksClasses |= !isOwn || line != null;
        }
    }

    /** Reports whether an error of the file itself may be gone in the project's own build. */
    boolean isDoubtful(Diagnostic<?> error) throws IOException {
        boolean doubtful = judge(error);
        lacksClasses |= doubtful;
        return doubtful;
    }

    /** Reports whether bad syntax in another file may have kept javac from looking at this one. */
    boolean isCutShort() {
        return !broken.isEmpty();
    }

    boolean isBroken(JavaFileObject file) {
        return file != null && broken.contains(file);
    }

    private boolean judge(Diagnostic<?> error) throws IOException {
        String code = error.getCode();
        ImportTree line = Check.importAt(error, unit, trees.getSourcePositions());
        if (OF_OPTIONS.matcher(code).find()) {
            return true;
        }
        if (line != null) {
            return !isSurelyWrong(line);
        }
        TreePath place = Check.treeAt(trees, unit, error.getPosition());
        if (place == null) {
            return lacksClasses;
        }
        if (UNRESOLVED.matcher(code).find()) {
            return mayBeSupplied(place, error.getMessage(Locale.ROOT));
        }
        boolean namesUnknownClass = BARE_CLASS.matcher(error.getMessage(Locale.ROOT)).find();
        if (lacksClasses && (namesUnknownClass || OF_HEADERS.matcher(code).find())) {
            return true;
        }
        return isInOpenClass(place) && (code.contains("override") || usesLombok(unit)) || touchesUnknown(place);
    }

    private boolean isSurelyWrong(ImportTree line) {
        String name = line.getQualifiedIdentifier().toString();
        if (complete || name.toLowerCase(Locale.ROOT).startsWith("java.")) {
            return true;
        }
        int dot = name.lastIndexOf('.');
        return dot > 0 && isNearly(name.substring(dot + 1), classesIn(name.substring(0, dot)));
    }

    private boolean mayBeSupplied(TreePath place, String message) throws IOException {
        Tree tree = place.getLeaf();
        if (tree instanceof MemberSelectTree && !message.contains("does not exist")) {
            TypeMirror owner = trees.getTypeMirror(new TreePath(place, ((MemberSelectTree) tree).getExpression()));
            boolean isPackage = owner == null || owner.getKind() == TypeKind.PACKAGE;
            return isPackage ? !complete && !tree.toString().startsWith("java.") : isOpen(owner, 0);
        }
        boolean isQualified = tree instanceof MemberSelectTree;
        while (tree instanceof MemberSelectTree) { // javac takes an unknown class for a package
            tree = ((MemberSelectTree) tree).getExpression();
        }
        if (!(tree instanceof IdentifierTree)) {
            return touchesUnknown(place);
        }
        String name = tree.toString();
        if (failedImports.stream().anyMatch(line -> line.getQualifiedIdentifier().toString().endsWith("." + name))) {
            return true;
        }
        boolean isCall = message.contains("symbol:   method") || message.contains("symbol: method");
        boolean isClass = !isCall
                && (message.matches("(?s).*symbol: +class.*") || name.matches("[A-Z].*[a-z].*|[A-Z]"));
        if (isClass) {
            return !isSurelyMissing(name, isInOpenClass(place));
        }
        if (isQualified && !complete && !name.equals("java")) {
            return true;
        }
        return isInOpenClass(place) || importsUnknown(true) && (isCall || !name.matches("[a-z].*"));
    }

    /** Reports whether no library and no generator could have given the file a class. */
    private boolean isSurelyMissing(String name, boolean mayBeInherited) throws IOException {
        boolean isOfJdk = USUAL.stream().anyMatch(home -> task.getElements().getTypeElement(home + "." + name) != null);
        if (importsUnknown(false) || mayBeInherited) {
            return isOfJdk && name.matches("[A-Z].*[A-Z].*"); // many libraries have a List, a Path or a Function
        }
        if (complete || isOfJdk || isInProject(name)) {
            return true;
        }
        List<String> visible = classesIn(unit.getPackageName() == null ? "" : unit.getPackageName().toString());
        for (ImportTree line : unit.getImports()) {
            visible.add(line.getQualifiedIdentifier().toString().replaceAll(".*\\.", ""));
        }
        for (Element type : task.getElements().getPackageElement("java.lang").getEnclosedElements()) {
            visible.add(type.getSimpleName().toString());
        }
        return isNearly(name, visible);
    }

    private boolean importsUnknown(boolean isStatic) {
        return failedImports.stream().anyMatch(line -> line.isStatic() == isStatic && line.toString().contains("*"));
    }

    private List<String> classesIn(String home) {
        List<String> names = new ArrayList<>();
        for (File root : roots) {
            String[] files = new File(root, home.replace('.', '/')).list((folder, file) -> file.endsWith(".java"));
            for (String file : files == null ? new String[0] : files) {
                names.add(file.replace(".java", ""));
            }
        }
        return names;
    }

    private boolean isInProject(String name) {
        for (File root : roots) {
            try (Stream<Path> files = Files.walk(root.toPath(), 12)) {
                if (files.limit(50_000).anyMatch(file -> file.endsWith(name + ".java"))) {
                    return true;
                }
            } catch (IOException | RuntimeException unreadable) {
                continue; // javac finds nothing there either
            }
        }
        return false;
    }

    /** Reports whether a name is one slip from another. Generators add a letter or a '_' to a class's name. */
    private static boolean isNearly(String name, List<String> others) {
        String word = name.toLowerCase(Locale.ROOT);
        if (word.length() < 4 || word.matches(".*[\\d_$].*")) {
            return false;
        }
        return others.stream().anyMatch(other -> !other.equals(name) && !name.substring(1).equals(other)
                && isOneSlip(word, other.toLowerCase(Locale.ROOT)));
    }

    private static boolean isOneSlip(String a, String b) {
        int start = 0;
        while (start < Math.min(a.length(), b.length()) && a.charAt(start) == b.charAt(start)) {
            start++;
        }
        int endA = a.length(), endB = b.length();
        while (endA > start && endB > start && a.charAt(endA - 1) == b.charAt(endB - 1)) {
            endA--;
            endB--;
        }
        boolean isSwap = endA == start + 2 && endB == endA && a.charAt(start) == b.charAt(start + 1)
                && b.charAt(start) == a.charAt(start + 1);
        return isSwap || endA <= start + 1 && endB <= start + 1;
    }

    private boolean isInOpenClass(TreePath place) {
        for (TreePath path = place; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree) {
                Element type = trees.getElement(path);
                if (type == null || isOpen(type.asType(), 0)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Reports whether a type may have members or parents that javac has not seen. */
    private boolean isOpen(TypeMirror type, int depth) {
        if (type == null || depth > 8) {
            return false;
        }
        switch (type.getKind()) {
            case ERROR:
                return true;
            case ARRAY:
                return isOpen(((ArrayType) type).getComponentType(), depth + 1);
            case TYPEVAR:
                return isOpen(((TypeVariable) type).getUpperBound(), depth + 4);
            case EXECUTABLE:
                return ((ExecutableType) type).getParameterTypes().stream().anyMatch(t -> isOpen(t, depth + 1));
            case DECLARED:
                TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
                TreePath source = trees.getPath(element);
                CompilationUnitTree home = source == null ? null : source.getCompilationUnit();
                return home != null && (usesLombok(home) || broken.contains(home.getSourceFile()))
                        || isOpen(element.getSuperclass(), depth + 1)
                        || element.getInterfaces().stream().anyMatch(t -> isOpen(t, depth + 1));
            default:
                return false;
        }
    }

    /** Lombok adds members to a class, where other generators add only classes. */
    private static boolean usesLombok(CompilationUnitTree file) {
        return file.getImports().stream().anyMatch(line -> line.toString().contains(" lombok."));
    }

    /** Reports whether the statement or the header that holds a place has a type that is open. */
    private boolean touchesUnknown(TreePath place) {
        TreePath whole = place;
        while (whole.getParentPath() != null
                && !(whole.getLeaf() instanceof StatementTree || whole.getLeaf() instanceof MethodTree)) {
            whole = whole.getParentPath();
        }
        boolean[] found = {false};
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (tree == null || tree instanceof BlockTree || tree instanceof MethodTree) {
                    return null;
                }
                TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
                // The error itself leaves its expression with no type, so only a name's counts.
                boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
                boolean isUnknown = type != null && type.getKind() == TypeKind.ERROR;
                found[0] |= isUnknown ? lacksClasses && isName && tree != place.getLeaf() : isOpen(type, 0);
                return super.scan(tree, null);
            }
        }.scan(whole, null);
        return found[0];
    }
}
