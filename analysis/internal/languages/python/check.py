"""darn's helper for Python: syntax, indentation, and names that nothing could define.

It compiles the text and reads its tree. It never runs or imports it. helper.go describes the protocol.
This runs on the user's own Python, so it keeps to what 3.8 has.
"""

from __future__ import annotations

import ast
import base64
import builtins
import codecs
import importlib.util
import io
import symtable
import sys
import tokenize
import warnings
from collections.abc import Iterator

PARSING, MEANING = 0, 1
MAX_ERRORS = 50
MAX_MESSAGE = 2000
# What `site`, other systems and gettext add to the builtins. Any dunder name is allowed too.
EXTRA = {"exit", "quit", "help", "copyright", "credits", "license", "WindowsError", "_"}
# With any of these a module can define names that its text does not show.
MAGIC = {"exec", "globals", "vars", "builtins", "__builtins__", "__dict__", "modules", "global_enum", "_convert_"}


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
        return node.name == "*" or node.name in MAGIC
    return getattr(node, "id", None) in MAGIC or getattr(node, "attr", None) in MAGIC


def catches_name_error(handler: ast.ExceptHandler) -> bool:
    caught = {getattr(node, "id", None) for node in ast.walk(handler.type)} if handler.type else {"BaseException"}
    return bool(caught & {"NameError", "Exception", "BaseException"})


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
            elif token.type == tokenize.OP and token.string in partners:
                if not opened or opened.pop().string != partners[token.string]:
                    return None
    except (tokenize.TokenError, SyntaxError, ValueError) as error:
        if opened and "EOF in multi-line statement" in str(error):
            return opened[0]
    return None


def check(data: bytes) -> list[tuple[int, int, int, str]]:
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
        unbound = unbound_globals(source, tree)
        if not any(unbound.values()) or any(map(is_magic, ast.walk(tree))):
            return []
        names = sorted(uses(tree, unbound.get(0, set()), unbound), key=lambda name: (name.lineno, name.col_offset))
    except SyntaxError as error:
        line, offset = error.lineno or 1, max((error.offset or 1) - 1, 0)
        # Python reads what follows a lost bracket as if it were inside it, and blames any slip that it finds there.
        if (bracket := first_unclosed(source)) and bracket.start[0] < line:
            line, offset = bracket.start
            return [(line, column(line, offset, False), PARSING, f"SyntaxError: '{bracket.string}' was never closed")]
        return [(line, column(line, offset, tree is not None), PARSING, f"{type(error).__name__}: {error.msg}")]
    except ValueError as error:  # from an encoding that can spell a NUL or a lone surrogate
        return [(1, 1, PARSING, f"SyntaxError: {error}")]
    except (RecursionError, MemoryError):
        return []  # too deeply nested to say anything of
    return [
        (n.lineno, column(n.lineno, n.col_offset, True), MEANING, f"NameError: name '{n.id}' is not defined")
        for n in names[:MAX_ERRORS]
    ]


def answer(*words: str) -> None:
    print("\ndarn:", *words, ".", flush=True)


def encode(message: str) -> str:
    return base64.b64encode(message[:MAX_MESSAGE].encode(errors="replace")).decode()


def main() -> None:
    warnings.simplefilter("ignore")
    answer("Python", sys.version.split()[0])
    for request in sys.stdin:
        data = base64.b64decode(request)
        mark = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
        answer(*(f"{line},{at + mark * (line == 1)},{phase},{encode(said)}" for line, at, phase, said in check(data)))


if __name__ == "__main__":
    main()
