"""Imports a program, makes one call of a doctest, and prints what doctest would compare with the expected text.

It runs for every call of every candidate, so it imports doctest itself only for a call that has a directive.
"""

import contextlib
import io
import os
import sys

TRACEBACK = "Traceback (most recent call last):\n"


def load(path: str) -> "dict[str, object]":
    name = os.path.splitext(os.path.basename(path))[0]
    module = type(sys)(name)
    module.__file__ = os.path.abspath(path)
    sys.modules.setdefault(name, module)
    sys.argv, sys.path[0] = [path], os.getcwd()
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    # A script that goes on to ask for input has defined its functions by then.
    with contextlib.suppress(EOFError, SystemExit):
        exec(code, vars(module))
    return dict(vars(module))


def run(source: str, names: "dict[str, object]") -> None:
    exec(compile(source, "<doctest>", "single"), names)


def described(error: BaseException) -> str:
    import traceback

    lines = traceback.format_exception_only(type(error), error)
    return TRACEBACK + "".join(line for line in lines if not line.startswith(" "))


def is_accepted(expected: str, got: str, flags: int) -> bool:
    if not flags:
        return (expected, got) in (("1\n", "True\n"), ("0\n", "False\n"))
    import doctest

    if flags & doctest.IGNORE_EXCEPTION_DETAIL and got.startswith(TRACEBACK):
        expected, got = (text[len(TRACEBACK) :].split(":")[0].split(".")[-1].strip() for text in (expected, got))
    return doctest.OutputChecker().check_output(expected, got, flags)


def main() -> None:
    before, source, expected, flags = eval(sys.stdin.read())
    screen = sys.stdout
    sys.stdout = io.StringIO()
    names = load(sys.argv[1])
    for earlier in before:
        try:
            run(earlier, names)
        except (Exception, SystemExit):
            continue  # it is a test of its own
    raises = expected.startswith(TRACEBACK)
    # Output that needs no second look goes straight out, where a flood is stopped.
    captured = io.StringIO()
    sys.stdout = captured if flags or raises or expected in ("1\n", "0\n") else screen
    try:
        run(source, names)
        got = captured.getvalue()
    except (Exception, SystemExit) as error:
        if not raises:
            raise
        got = described(error)
    finally:
        sys.stdout = screen
    screen.write(expected if is_accepted(expected, got, flags) else got)


main()
