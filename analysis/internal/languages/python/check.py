"""darn's helper for Python: syntax, indentation, names that nothing could define, and modules that are missing.

It compiles the text and reads its tree. It never runs or imports it. helper.go describes the protocol.
This runs on the user's own Python, so it keeps to what 3.8 has.
"""

from __future__ import annotations

import ast
import base64
import builtins
import codecs
import functools
import importlib.machinery
import importlib.util
import io
import os
import re
import site
import symtable
import sys
import tokenize
import warnings
from collections.abc import Iterator

sys.path.append(os.path.dirname(__file__))  # an isolated Python leaves out the script's own folder
import darn_modules

sys.path.pop()

PARSING, MEANING = 0, 1
DOUBTFUL = -1  # in place of a phase, for a name that may be defined in a way that the text does not show
MAX_ERRORS = 50
MAX_MESSAGE = 2000
# What `site`, other systems and gettext add to the builtins. Any dunder name is allowed too.
EXTRA = {"exit", "quit", "help", "copyright", "credits", "license", "WindowsError", "_"}
# With any of these a module can define names that its text does not show.
MAGIC = {"exec", "globals", "vars", "builtins", "__builtins__", "__dict__", "modules", "global_enum", "_convert_"}
# The names that modules are usually given.
ALIASES = {
    "np": "numpy",
    "pd": "pandas",
    "plt": "matplotlib.pyplot",
    "sns": "seaborn",
    "tf": "tensorflow",
    "nx": "networkx",
    "tk": "tkinter",
    "ttk": "tkinter.ttk",
    "dt": "datetime",
    "ET": "xml.etree.ElementTree",
}
# Only a library of these is said to be missing. Any other module may come with the course's tests.
LIBRARIES = """numpy pandas matplotlib seaborn scipy sympy sklearn tensorflow torch networkx plotly pygame requests
    flask django bs4 cv2 PIL yaml cs50 colorama tabulate emoji openpyxl""".split()  # noqa: SIM905
# A module that is spelt much like one of these is a slip.
USUAL = """math random time datetime string statistics collections itertools functools turtle tkinter json pathlib
    decimal fractions operator calendar dataclasses sys os csv re""".split()  # noqa: SIM905
# With one of these near it, a program may well be run by another interpreter, which has other libraries.
ENVIRONMENTS = [".venv", "venv", "requirements.txt", "pyproject.toml", "environment.yml", "Pipfile"]


@functools.lru_cache(maxsize=None)
def library_folders() -> list[str]:
    """Where the interpreter would look for modules if it were not isolated. No .pth file's code is run."""
    home = os.path.dirname(os.path.dirname(sys.executable))
    settings = read_lines(os.path.join(home, "pyvenv.cfg"))
    folders = site.getsitepackages([home]) if settings else []
    if not settings or "include-system-site-packages = true" in settings:
        folders += [*site.getsitepackages([sys.base_prefix]), site.getusersitepackages()]
    for folder in list(folders):
        for name in listing(folder):
            if name.endswith(".pth"):
                folders += [os.path.join(folder, line) for line in read_lines(os.path.join(folder, name))]
    folders += [*sys.path, *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return [folder for folder in folders if os.path.isabs(folder)]


def read_lines(path: str) -> list[str]:
    try:
        with open(path, errors="replace") as file:
            return [line.strip() for line in file if line.strip()]
    except OSError:
        return []


def listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def exists(module: str, folder: str) -> bool:
    """Whether a module, or the package that it is in, can be found. That takes no import."""
    top = module.partition(".")[0]
    folders = [folder] * bool(folder) + library_folders()
    return top in sys.builtin_module_names or importlib.machinery.PathFinder.find_spec(top, folders) is not None


def is_missing(library: str, folder: str) -> bool:
    nearby = [folder, os.path.dirname(folder), os.path.dirname(os.path.dirname(folder))]
    elsewhere = any(os.path.exists(os.path.join(near, name)) for near in nearby for name in ENVIRONMENTS)
    return bool(folder) and library.partition(".")[0] in LIBRARIES and not exists(library, folder) and not elsewhere


def missing_modules(tree: ast.Module, folder: str) -> Iterator[tuple[ast.stmt, str]]:
    """The imports at the top level that must fail."""
    for statement in tree.body:
        modules = [alias.name for alias in statement.names] if isinstance(statement, ast.Import) else []
        if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            modules = [statement.module]
        for top in (module.partition(".")[0] for module in modules):
            if not folder or exists(top, folder):
                continue
            message = f"ModuleNotFoundError: No module named '{top}'"
            meant = "" if top in LIBRARIES else nearest_module(top, folder)
            if meant:
                yield statement, f"{message}. Did you mean '{meant}'?"
            elif is_missing(top, folder):
                yield statement, message


def nearest_module(name: str, folder: str) -> str:
    import difflib  # it is seldom needed, and would slow every start

    known = {module.lower(): module for module in USUAL + LIBRARIES if exists(module, folder)}
    close = difflib.get_close_matches(name.lower(), known, 1, 0.8)
    is_longer_name = bool(close) and abs(len(close[0]) - len(name)) > 1  # as "pytime" is
    return known[close[0]] if close and not is_longer_name else ""


def undefined(name: str, owners: set[str], folder: str) -> str:
    """The message for a name, with the module that it may stand for if it is one of those that come before a dot."""
    message = f"NameError: name '{name}' is not defined"
    module = ALIASES.get(name, name)
    if name not in owners:
        return message
    if is_missing(module, folder):
        return f"{message}, and '{module}' is not installed"
    is_standard = importlib.machinery.PathFinder.find_spec(name) is not None or name in sys.builtin_module_names
    if name in ALIASES or name in LIBRARIES or (exists(name, "") and not is_standard):
        return f"{message}. Did you forget to import '{module}'?"
    return message


def at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a simple statement, or of a compound one's first line, that are surely run when it is."""
    yield node
    deferred = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.IfExp, ast.BoolOp)
    is_main = isinstance(node, ast.If) and "__main__" in ast.dump(node.test)
    for field, value in ast.iter_fields(node) if not isinstance(node, deferred) else ():
        if field in ("orelse", "handlers", "cases", "annotation", "returns", "type_params"):
            continue
        if field == "body" and not is_main and not isinstance(node, (ast.For, ast.With)):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and type(child).__name__ != "TypeAlias":
                yield from at_once(child)


def too_early(tree: ast.Module) -> Iterator[ast.Name]:
    """Where the top level reads a name that only a later statement defines."""
    first: dict[str, int] = {}
    for index, statement in enumerate(tree.body):
        is_definition = isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
        for node in ast.walk(statement):
            if isinstance(node, ast.Global):
                first.update(dict.fromkeys(node.names, -1))
            elif is_definition and node is not statement:
                continue
            elif isinstance(node, ast.alias):
                first.setdefault((node.asname or node.name).partition(".")[0], index)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                first.setdefault(node.id, index)
            elif isinstance(getattr(node, "name", None), str):
                first.setdefault(vars(node)["name"], index)
    for index, statement in enumerate(tree.body):
        for node in at_once(statement) if type(statement).__name__ != "TypeAlias" else ():
            if not isinstance(node, ast.Name) or hasattr(builtins, node.id) or node.id.startswith("_"):
                continue
            if first.get(node.id, -1) > index:
                yield node


# What Python says of some lines that are sound, and stop in the middle of something.
UNFINISHED = re.compile("EOF|never closed|expected an indented|expected 'except'|triple-quoted|unexpected unindent")


def earliest(error: SyntaxError, lines: list[str]) -> SyntaxError:
    """Python may report a bad token in preference to a slip above it. Errors are best mended from the top."""
    above = lines[: (error.lineno or 1) - 1]
    try:
        ast.parse("\n".join(above) + "\n")
    except (ValueError, RecursionError, MemoryError):
        pass
    except SyntaxError as other:
        is_inside = (other.lineno or len(lines)) <= len(above) and (other.text or "").strip() != ""
        if is_inside and not UNFINISHED.search(other.msg):
            return earliest(other, lines)
    return error


def first_unclosed(source: str) -> tokenize.TokenInfo | None:
    """The first bracket that is still open when the text ends, if its strings and other brackets are sound."""
    partners = {")": "(", "]": "[", "}": "{"}
    opened: list[tokenize.TokenInfo] = []
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.ERRORTOKEN:
                return None
            if token.type == tokenize.OP and token.string in partners.values():
                opened.append(token)
            closes = token.type == tokenize.OP and token.string in partners
            if closes and (not opened or opened.pop().string != partners[token.string]):
                return None
    except (tokenize.TokenError, SyntaxError, ValueError) as error:
        if opened and "EOF in multi-line statement" in str(error):
            return opened[0]
    return None


def particular(error: SyntaxError, lines: list[str]) -> tuple[int, int, str]:
    """An error's line, column and message. Before 3.10 most are just "invalid syntax", so later words are added."""
    line, offset = error.lineno or 1, max((error.offset or 1) - 1, 0)
    message = f"{type(error).__name__}: {error.msg}"
    is_vague = sys.version_info[:2] < (3, 10) and error.msg in ("invalid syntax", "unexpected EOF while parsing")
    # Python reads what follows a lost bracket as if it were inside it, and blames any slip that it finds there.
    bracket = first_unclosed("\n".join(lines))
    if bracket and (bracket.start[0] < line or (is_vague and "EOF" in error.msg)):
        return (*bracket.start, f"SyntaxError: '{bracket.string}' was never closed")
    if not is_vague:
        return line, offset, message
    text = "".join(lines[line - 1 : line])
    before, rest = text[:offset].strip(), text[offset:]
    is_header = re.match(r"(if|elif|else|while|for|def|class|try|except|finally|with)\b", before)
    if "EOF" in error.msg and "".join(lines).rstrip().endswith(":"):
        return line, offset, f"{message}: expected an indented block"
    if is_header and (not rest.split("#")[0].strip() or before in ("else", "try", "finally")):
        return line, offset, f"{message}: expected ':'"
    if is_header and re.match("=[^=]", rest):
        return line, offset, f"{message}. Maybe you meant '==' instead of '='?"
    if re.search(r"\bprint$", before):
        return line, offset, f"{message}: Missing parentheses in call to 'print'"
    is_inside = first_unclosed("\n".join([*lines[: line - 1], text[:offset], ""]))
    if is_inside and re.match(r"(?!as\b)[\w\"']", rest) and re.search(r"(^|[\w\"')\]])$", before):
        return line, offset, f"{message}. Perhaps you forgot a comma?"
    return line, offset, message


def walk(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        if child.get_name() != "__annotate__":  # from 3.14, a function's annotations, on the line of its own table
            yield from walk(child)


def unbound_globals(source: str, tree: ast.AST) -> dict[int, set[str]]:
    """The global names that nothing binds, by the first line of each scope that reads them."""
    top = symtable.symtable(source, "<buffer>", "exec")
    bound = set(dir(builtins)) | EXTRA
    if ":=" in source:  # from 3.12, the table forgets what a comprehension at the top level binds this way
        bound |= {node.target.id for node in ast.walk(tree) if isinstance(node, ast.NamedExpr)}
    read: dict[int, set[str]] = {}
    for table in walk(top):
        for symbol in table.get_symbols():
            if table is top or symbol.is_global():
                if symbol.is_assigned() or symbol.is_imported() or symbol.is_parameter():
                    bound.add(symbol.get_name())
                elif not symbol.get_name().startswith("__"):
                    read.setdefault(table.get_lineno(), set()).add(symbol.get_name())
    return {line: names - bound for line, names in read.items()}


def is_magic(node: ast.AST) -> bool:
    if isinstance(node, ast.alias):
        return node.name in MAGIC
    if isinstance(node, ast.Attribute) and node.attr == "__dict__" and getattr(node.value, "id", "") in ("self", "cls"):
        return False
    return getattr(node, "id", None) in MAGIC or getattr(node, "attr", None) in MAGIC


def catches_name_error(handler: ast.ExceptHandler) -> bool:
    caught = {getattr(node, "id", None) for node in ast.walk(handler.type)} if handler.type else {"BaseException"}
    return bool(caught & {"NameError", "Exception", "BaseException"})


def probed_names(tree: ast.Module) -> Iterator[str]:
    """The names that a program tries for a NameError, to learn whether it may use them further on."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any("'NameError'" in ast.dump(h.type) for h in node.handlers if h.type):
            yield from (name.id for name in ast.walk(node.body[0]) if isinstance(name, ast.Name))


def uses(node: ast.AST, names: set[str], unbound: dict[int, set[str]]) -> Iterator[ast.Name]:
    """Where those names are read, but for places where the author may expect them to be missing."""
    if isinstance(node, ast.Name) and node.id in names:
        yield node
    scopes = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
    comprehensions = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
    inner = names
    if isinstance(node, scopes):
        inner = unbound.get(node.lineno, set())
    elif isinstance(node, comprehensions):
        own = {n.id for loop in node.generators for n in ast.walk(loop.target) if isinstance(n, ast.Name)}
        inner = (unbound.get(node.lineno, set()) | names) - own
    guarded = isinstance(node, ast.Try) and any(map(catches_name_error, node.handlers))
    by_version = isinstance(node, ast.If) and any(word in ast.dump(node.test) for word in ("version", "PY2", "PY3"))
    for field, value in ast.iter_fields(node):
        if by_version or field in ("annotation", "returns") or (guarded and field == "body"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from uses(child, inner if field == "body" or not isinstance(node, scopes) else names, unbound)


def annotations_in(node: ast.AST, is_lazy: bool, is_local: bool = False) -> Iterator[tuple[ast.expr, bool]]:
    """Each annotation, and whether Python leaves it unread as the program runs."""
    if isinstance(node, ast.Try) and any(map(catches_name_error, node.handlers)):
        return
    if isinstance(node, ast.If) and any(word in ast.dump(node.test) for word in ("TYPE_CHECKING", "version")):
        is_lazy = True
    for annotation in (getattr(node, "annotation", None), getattr(node, "returns", None)):
        if annotation:
            yield annotation, is_lazy or (is_local and isinstance(node, ast.AnnAssign))
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        is_local = not isinstance(node, ast.ClassDef)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from annotations_in(child, is_lazy, is_local)


def unknown_in_annotations(tree: ast.Module) -> Iterator[ast.Name]:
    """The names in annotations that nothing binds. One that is never read counts only if it is a plain slip."""
    is_lazy = sys.version_info[:2] >= (3, 14) or any(
        isinstance(statement, ast.ImportFrom) and "annotations" in [alias.name for alias in statement.names]
        for statement in tree.body
    )
    annotations = list(annotations_in(tree, is_lazy))
    bound = {*dir(builtins), *EXTRA, *darn_modules.bindings(tree)} if annotations else set()
    for annotation, is_unread in annotations:
        for node in ast.walk(annotation):
            if not isinstance(node, ast.Name) or node.id in bound or node.id.startswith("__"):
                continue
            import typing  # it is seldom needed, and would slow every start

            if not is_unread or node.id in typing.__all__ or darn_modules.nearest(node.id, bound):
                yield node


def unknown_names(source: str, tree: ast.Module, folder: str) -> list[tuple[int, int, int, str]]:
    """The names and modules that Python will not find, each with its line, column, phase and message."""
    found: list[tuple[int, int, int, str]] = []
    project = darn_modules.Project(folder)
    if "sys.path" not in source:
        found += [(s.lineno, s.col_offset, MEANING, message) for s, message in missing_modules(tree, folder)]
    faults = project.faults(tree, lambda module: exists(module, ""))
    found += [(line, offset, MEANING, message) for line, offset, message in faults]
    unbound = unbound_globals(source, tree)
    names = [*too_early(tree), *unknown_in_annotations(tree)]
    if any(unbound.values()):
        names += uses(tree, unbound.get(0, set()), unbound)
    if names:
        probed = set(probed_names(tree))
        starred = project.starred(tree, folder)
        phase = DOUBTFUL if starred is None or any(map(is_magic, ast.walk(tree))) else MEANING
        names = [name for name in names if name.id not in (starred or set()) | probed]
        owners = {getattr(node.value, "id", "") for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        names.sort(key=lambda name: (name.lineno, name.col_offset))
        found += [(n.lineno, n.col_offset, phase, undefined(n.id, owners, folder)) for n in names[:MAX_ERRORS]]
    return sorted(found)


def check(data: bytes, folder: str) -> list[tuple[int, int, int, str]]:
    try:
        source = importlib.util.decode_source(data)
    except (SyntaxError, ValueError, LookupError) as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        return [(line, 1, PARSING, f"SyntaxError: the file is not UTF-8, and declares no other encoding: {error}")]
    lines = source.split("\n")
    encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0].replace("-sig", "")

    def column(line: int, offset: int, in_bytes: bool) -> int:
        """The parser counts characters, and what follows it counts bytes of UTF-8, whatever the file is in."""
        text = "".join(lines[line - 1 : line])
        before = text.encode(errors="replace")[:offset].decode(errors="ignore") if in_bytes else text[:offset]
        return len(before.encode(encoding, errors="replace")) + 1

    tree = None
    try:
        tree = ast.parse(source)
        compile(source, "<buffer>", "exec", dont_inherit=True)
        unknown = unknown_names(source, tree, folder)
    except SyntaxError as error:
        line, offset, message = particular(error if tree else earliest(error, lines), lines)
        return [(line, column(line, offset, tree is not None), PARSING, message)]
    except ValueError as error:  # from an encoding that can spell a NUL or a lone surrogate
        return [(1, 1, PARSING, f"SyntaxError: {error}")]
    except (RecursionError, MemoryError):
        return []  # too deeply nested to say anything of
    return [(line, column(line, offset, True), phase, message) for line, offset, phase, message in unknown]


def answer(*words: str) -> None:
    print("\ndarn:", *words, ".", flush=True)


def encode(message: str) -> str:
    return base64.b64encode(message[:MAX_MESSAGE].encode(errors="replace")).decode()


def main() -> None:
    warnings.simplefilter("ignore")
    answer("Python", sys.version.split()[0])
    for request in sys.stdin:
        folder, data = map(base64.b64decode, request.split(" "))
        mark = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
        entries = []
        for line, at, phase, said in check(data, os.fsdecode(folder)):
            place = f"{line},{at + mark * (line == 1)}"
            entries.append(
                f"?{place},{MEANING},{encode(said)}" if phase == DOUBTFUL else f"{place},{phase},{encode(said)}"
            )
        answer(*entries)


if __name__ == "__main__":
    main()
