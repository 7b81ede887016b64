import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Reads paths, and prints each definition with the files in which javac binds a name to it. The
 * libraries are not on the class path, so a use whose receiver comes from one is not seen.
 */
public class Users {
  record Uses(Map<String, Long> users, Map<String, Long> callers) {}

  static final Map<Element, Uses> found = new LinkedHashMap<>();
  static JavacTask task;
  static Trees trees;

  public static void main(String[] args) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> paths = new BufferedReader(new InputStreamReader(System.in)).lines().filter(p -> !p.endsWith("-info.java")).toList();
    var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(paths);
    task = (JavacTask) compiler.getTask(null, null, error -> {}, List.of("-proc:none", "-encoding", "UTF-8", "-XDshould-stop.ifError=FLOW"), null, sources);
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) {
      new TreePathScanner<Void, Void>() {
        @Override
        public Void visitIdentifier(IdentifierTree name, Void unused) {
          note(getCurrentPath());
          return null;
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree name, Void unused) {
          note(getCurrentPath());
          return super.visitMemberSelect(name, unused);
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree name, Void unused) {
          note(getCurrentPath());
          return super.visitMemberReference(name, unused);
        }
      }.scan(unit, null);
    }
    List<String> all = new ArrayList<>();
    for (var entry : found.entrySet()) {
      describe(entry.getKey(), entry.getValue()).ifPresent(all::add);
    }
    System.out.println("[" + String.join(",\n", all) + "]");
  }

  static void note(TreePath name) {
    Element meaning = trees.getElement(name);
    CompilationUnitTree unit = name.getCompilationUnit();
    long end = trees.getSourcePositions().getEndPosition(unit, name.getLeaf());
    if (meaning == null || kindOf(meaning) == null || end < 0) return; // javac writes some names itself
    Uses uses = found.computeIfAbsent(meaning, key -> new Uses(new TreeMap<>(), new TreeMap<>()));
    long line = unit.getLineMap().getLineNumber(end);
    uses.users.putIfAbsent(pathOf(unit), line);
    if (name.getParentPath().getLeaf() instanceof MethodInvocationTree call && call.getMethodSelect() == name.getLeaf()) {
      uses.callers.putIfAbsent(pathOf(unit), line);
    }
  }

  static String kindOf(Element element) {
    ElementKind kind = element.getKind();
    if (kind.isClass() || kind.isInterface()) return "type";
    return kind == ElementKind.METHOD ? "function" : kind.isField() ? "field" : null;
  }

  /** Reports whether a method has an overload, or overrides one. Its calls may then survive a rename. */
  static boolean hasNamesake(Element method, Element type) {
    return type.getEnclosedElements().stream().anyMatch(other -> other != method && other.getKind() == ElementKind.METHOD && other.getSimpleName().equals(method.getSimpleName()))
        || task.getTypes().directSupertypes(type.asType()).stream().map(task.getTypes()::asElement).anyMatch(base -> base != null && hasNamesake(method, base));
  }

  static Optional<String> describe(Element element, Uses uses) throws IOException {
    TreePath home = trees.getPath(element);
    if (home == null || element.getKind() == ElementKind.METHOD && hasNamesake(element, element.getEnclosingElement())) return Optional.empty();
    CompilationUnitTree unit = home.getCompilationUnit();
    // The tree does not say where a name is. It is the first such word after the type or the modifiers.
    Tree leaf = home.getLeaf();
    Tree before = leaf instanceof MethodTree m ? m.getReturnType() : leaf instanceof VariableTree v ? v.getType() : ((ClassTree) leaf).getModifiers();
    SourcePositions positions = trees.getSourcePositions();
    long start = Math.max(positions.getStartPosition(unit, leaf), positions.getEndPosition(unit, before));
    Matcher name = Pattern.compile("\\b" + Pattern.quote(element.getSimpleName().toString()) + "\\b").matcher(unit.getSourceFile().getCharContent(true));
    if (start < 0 || !name.find((int) start)) return Optional.empty();
    uses.users.remove(pathOf(unit));
    uses.callers.remove(pathOf(unit));
    LineMap lines = unit.getLineMap();
    long line = lines.getLineNumber(name.start());
    return Optional.of("{\"path\":\"%s\",\"name\":\"%s\",\"line\":%d,\"column\":%d,\"kind\":\"%s\",\"users\":%s,\"callers\":%s}".formatted(
        pathOf(unit), name.group(), line, name.start() - lines.getStartPosition(line), kindOf(element), json(uses.users), json(uses.callers)));
  }

  static String pathOf(CompilationUnitTree unit) {
    return Path.of("").toAbsolutePath().relativize(Path.of(unit.getSourceFile().toUri())).toString().replace(File.separatorChar, '/');
  }

  static String json(Map<String, Long> lines) {
    return lines.entrySet().stream().map(e -> "\"" + e.getKey() + "\":" + e.getValue()).collect(Collectors.joining(",", "{", "}"));
  }
}
