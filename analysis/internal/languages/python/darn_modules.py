"""The part of darn's helper that checks a file's use of its project's own modules.

It reads their trees, and never runs or imports them. It keeps to what Python 3.8 has.
"""

from __future__ import annotations

import ast
import functools
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

MAX_BYTES = 2 << 20
MAX_FILES = 3000
PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", ".git")
# With any of these a module can have names that its text does not show.
DYNAMIC = re.compile(
    r"\b(?:globals|exec)\(|\b(?:locals|vars)\(\)|sys\.modules|global_enum|_convert_|__path__|^\S*def __getattr__|"
    r"^[^\s#].*\b__getattr__\b|^ +def __getattr__\((?!self|cls)",
    re.MULTILINE,
)
# What a program catches or expects when it knows that a name may be missing.
EXPECTED = {"AttributeError", "ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


def nearest(name: str, known: Iterable[str]) -> str:
    """The name that another is a slip for, or an empty string."""
    import difflib  # it is seldom needed, and would slow every start

    known = sorted(known)
    swaps = {name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1)}
    plain = [other for other in known if other in swaps or other.lower() == name.lower()]
    return "".join(plain[:1] or difflib.get_close_matches(name, known, 1, 0.82))


def suggesting(message: str, name: str, known: Iterable[str]) -> str:
    meant = nearest(name, known)
    return f"{message}. Did you mean '{meant}'?" if meant else message


def bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.keyword):
        return []
    return [name for name in (getattr(node, field, None) for field in ("name", "arg", "rest")) if isinstance(name, str)]


def bindings(tree: ast.AST) -> Counter[str]:
    """How often each name is given a value, in any scope."""
    return Counter(name for node in ast.walk(tree) for name in bound_by(node))


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that are outside all functions and classes, with those definitions themselves."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)):
            yield from top_level(child)


def unguarded(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes, but for those where the author may expect a name to be missing."""
    yield node
    guards: list[ast.AST | None] = []
    if isinstance(node, ast.Try):
        guards += [handler.type for handler in node.handlers]
    elif isinstance(node, ast.With):
        guards += node.items
    if any(g is None or any(getattr(n, "id", "") in EXPECTED for n in ast.walk(g)) for g in guards):
        return
    if isinstance(node, ast.If) and re.search("version|PY[23]|platform", ast.dump(node.test)):
        return
    for child in ast.iter_child_nodes(node):
        yield from unguarded(child)


def read(path: str) -> str:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
            return "exec()"  # which could define anything
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except OSError:
        return "exec()"


@functools.lru_cache(maxsize=500)
def outline(path: str, version: tuple[int, int]) -> tuple[set[str], ast.Module] | None:
    """The names that a version of a module binds, and its star imports. It is None if they cannot be known."""
    text = read(path)
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if DYNAMIC.search(text):
        return None
    names = {name for node in top_level(tree) for name in bound_by(node)} - {"*"}
    if "global " in text:
        names.update(name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names)
    return names, ast.Module([*star_imports(tree)], [])


def star_imports(tree: ast.Module) -> Iterator[ast.ImportFrom]:
    return (n for n in top_level(tree) if isinstance(n, ast.ImportFrom) and n.names[0].name == "*")


def entries(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def submodules(folder: str) -> set[str]:
    """All that could be imported from a folder, including what a build would make of its other files."""
    return {entry.partition(".")[0] for entry in entries(folder)} - {"", "__init__", "__pycache__"}


def package_of(module: str) -> str:
    """A package's folder, given its __init__.py. For any other module it is empty."""
    return os.path.dirname(module) if os.path.basename(module) == "__init__.py" else ""


def find_in(folder: str, dotted: str) -> str:
    """The file of a module under a folder. It is empty if there is none, or a compiled one may take its place."""
    *above, last = dotted.split(".")
    folder = os.path.join(folder, *above)
    package = os.path.join(folder, last, "__init__.py")
    if os.path.isfile(package):
        return package
    namesakes = {entry for entry in entries(folder) if entry.partition(".")[0] == last} - {f"{last}.pyi"}
    return os.path.join(folder, f"{last}.py") if namesakes == {f"{last}.py"} else ""


def is_standard(module: str) -> bool:
    home = os.path.dirname(os.__file__)
    listed = module in getattr(sys, "stdlib_module_names", sys.builtin_module_names)
    return listed or os.path.exists(os.path.join(home, module)) or os.path.exists(os.path.join(home, f"{module}.py"))


class Project:
    """The modules that a file in a folder can import from its own project. A module is known by its file's path."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.roots: list[str] = []  # where an absolute import starts
        self.top = folder
        if not folder:
            return
        while os.path.isfile(os.path.join(folder, "__init__.py")) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        self.roots = [folder]
        self.top = folder
        while folder not in (os.path.dirname(folder), os.path.expanduser("~")):
            if any(os.path.exists(os.path.join(folder, name)) for name in PROJECT_FILES):
                self.roots += [folder, os.path.join(folder, "src")]
                self.top = folder
                break
            folder = os.path.dirname(folder)

    def find(self, dotted: str) -> str:
        top = dotted.partition(".")[0]
        homes = [] if is_standard(top) else [root for root in self.roots if top in submodules(root)]
        return find_in(homes[0], dotted) if homes else ""

    def source_of(self, statement: ast.ImportFrom, folder: str) -> str:
        """The module that an import in a folder takes names from."""
        if not statement.level or not folder:
            return self.find(statement.module or "")
        for _ in range(statement.level - 1):
            folder = os.path.dirname(folder)
        return find_in(folder, statement.module or "__init__")

    def names_in(self, module: str, seen: tuple[str, ...] = ()) -> set[str] | None:
        """All that may follow a module's name and a dot, or None if that cannot be known."""
        if module in seen:
            return set()
        try:
            status = os.stat(module)
        except OSError:
            return None
        found = outline(module, (status.st_mtime_ns, status.st_size))
        starred = found and self.starred(found[1], os.path.dirname(module), (*seen, module))
        if found is None or starred is None:
            return None
        # A name that only the module's stub has may be imported for a type checker.
        stub = self.names_in(f"{module}i", (*seen, module)) or set()
        return found[0] | starred | stub | submodules(package_of(module))

    def starred(self, tree: ast.Module, folder: str, seen: tuple[str, ...] = ()) -> set[str] | None:
        """All that a file's star imports may give it, or None if that cannot be known."""
        names: set[str] = set()
        for statement in star_imports(tree):
            given = self.names_in(self.source_of(statement, folder), seen)
            if given is None:
                return None
            names |= given
        return names

    def submodule(self, module: str, name: str) -> str:
        """The module that is a package's attribute, unless the package gives that name to something else."""
        inner = package_of(module) and find_in(package_of(module), name)
        if not inner:
            return ""
        status = os.stat(module)
        found = outline(module, (status.st_mtime_ns, status.st_size))
        starred = found and self.starred(found[1], package_of(module), (module,))
        if found is None or starred is None or name in starred:
            return ""
        is_plain = re.search(
            rf"(?m)^from (?:\.|{os.path.basename(package_of(module))}) import .*\b{name}\b", read(module)
        )
        return inner if name not in found[0] or is_plain else ""

    def is_set_from_outside(self, name: str) -> bool:
        """Whether some file of the project may store an attribute of a name."""
        storing = re.compile(rf"""(?<!self)\.{name}\s*(?::.*)?=(?!=)|attr\(.*["']{name}["']""")
        count = 0
        for folder, folders, files in os.walk(self.top):
            folders[:] = [f for f in folders if f.isidentifier() and f not in ("venv", "node_modules")]
            count += len(files) + 1
            if count > MAX_FILES:
                break
            if any(storing.search(read(os.path.join(folder, file))) for file in files if file.endswith(".py")):
                return True
        return False

    def lacks(self, module: str, name: str, known: dict[str, set[str] | None]) -> bool:
        if module not in known:
            known[module] = self.names_in(module)
        names = known[module]
        is_special = name == "*" or name.startswith("__")
        return names is not None and name not in names and not is_special and not self.is_set_from_outside(name)

    def misspelt_module(self, dotted: str, level: int, is_installed: Callable[[str], bool]) -> str:
        """The message for an import of a module that is one slip from the project's own. Others may be generated."""
        folders = self.roots
        if level:
            folders = [os.path.normpath(os.path.join(self.folder, *[".."] * (level - 1)))]
        parts = dotted.split(".")
        if not level and is_standard(parts[0]):
            return ""
        for i, part in enumerate(parts):
            homes = [folder for folder in folders if part in submodules(folder)]
            is_top = i == 0 and not level
            if is_top and not homes and is_installed(part):
                break
            if not homes:
                meant = nearest(part, {name for folder in folders for name in submodules(folder)})
                if not any(find_in(folder, meant) for folder in folders):
                    break
                # A project's "mocks" does not make the library "mock" a slip, nor its "version" a "_version".
                may_be_library = is_top and (meant in part or part in meant or len(part) < 5)
                may_be_generated = re.sub(r"[\d_]", "", meant) == re.sub(r"[\d_]", "", part)
                if meant and abs(len(meant) - len(part)) <= 1 and not may_be_library and not may_be_generated:
                    missing = "." * level + ".".join(parts[: i + 1])
                    return f"ModuleNotFoundError: No module named '{missing}'. Did you mean '{meant}'?"
                break
            folders = [os.path.join(homes[0], part)]
        return ""

    def faults(self, tree: ast.Module, is_installed: Callable[[str], bool]) -> Iterator[tuple[int, int, str]]:
        """Each use of something that the project's modules lack: its line, its offset there in bytes, and why."""
        if not self.folder:
            return
        imports = [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]
        if not imports or any(isinstance(n, ast.Attribute) and is_search_path(n) for n in ast.walk(tree)):
            return
        modules = self.modules_by_name(imports, tree)
        known: dict[str, set[str] | None] = {}
        for node in unguarded(tree):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                yield from self.import_faults(node, known, is_installed)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                module, written = self.module_at(node.value, modules)
                if module and self.lacks(module, node.attr, known) and not is_stored_or_quoted(node.attr, tree):
                    message = f"AttributeError: module '{written}' has no attribute '{node.attr}'"
                    offset = (node.end_col_offset or 0) - len(node.attr.encode())
                    yield node.end_lineno or node.lineno, offset, suggesting(message, node.attr, known[module] or ())

    def import_faults(
        self, node: ast.Import | ast.ImportFrom, known: dict[str, set[str] | None], is_installed: Callable[[str], bool]
    ) -> Iterator[tuple[int, int, str]]:
        level = getattr(node, "level", 0)
        for dotted in [a.name for a in node.names] if isinstance(node, ast.Import) else [node.module or ""]:
            message = dotted and self.misspelt_module(dotted, level, is_installed)
            if message:
                yield node.lineno, node.col_offset, message
        if isinstance(node, ast.Import):
            return
        module = self.source_of(node, self.folder)
        for alias in node.names:
            if not module or not self.lacks(module, alias.name, known):
                continue
            message = f"ImportError: cannot import name '{alias.name}' from '{'.' * level}{node.module or ''}'"
            # What a package lacks may be a module that its build writes or compiles.
            if not package_of(module) or nearest(alias.name, known[module] or ()) or not is_made(alias.name):
                place = alias if hasattr(alias, "lineno") else node  # a name has no place before Python 3.10
                yield place.lineno, place.col_offset, suggesting(message, alias.name, known[module] or ())

    def modules_by_name(
        self, imports: list[ast.Import | ast.ImportFrom], tree: ast.Module
    ) -> dict[str, tuple[str, str]]:
        """The names that stand for one module throughout a file, each with that module's path and own name."""
        meanings: dict[str, list[tuple[str, str]]] = {}
        for node in imports:
            for alias in node.names:
                if isinstance(node, ast.Import):
                    dotted = alias.name if alias.asname else alias.name.partition(".")[0]
                    meaning = self.find(dotted), dotted
                else:
                    meaning = self.submodule(self.source_of(node, self.folder), alias.name), alias.name
                meanings.setdefault(bound_by(alias)[0], []).append(meaning)
        meanings = {name: each for name, each in meanings.items() if len(set(each)) == 1 and each[0][0]}
        counts = bindings(tree) if meanings else Counter()
        return {name: each[0] for name, each in meanings.items() if counts[name] == len(each)}

    def module_at(self, node: ast.expr, modules: dict[str, tuple[str, str]]) -> tuple[str, str]:
        if isinstance(node, ast.Attribute):
            outer, written = self.module_at(node.value, modules)
            return self.submodule(outer, node.attr), f"{written}.{node.attr}"
        return modules.get(getattr(node, "id", ""), ("", ""))


def is_search_path(node: ast.Attribute) -> bool:
    return node.attr in ("path", "modules") and getattr(node.value, "id", "") == "sys"


def is_made(module: str) -> bool:
    return module.startswith("_") or "version" in module or "_pb2" in module


def is_stored_or_quoted(name: str, tree: ast.Module) -> bool:
    """Whether a file sets an attribute, or may ask for it by name as 'hasattr' does."""
    return any(
        (isinstance(node, ast.Attribute) and node.attr == name and not isinstance(node.ctx, ast.Load))
        or (isinstance(node, ast.Constant) and node.value == name)
        for node in ast.walk(tree)
    )
