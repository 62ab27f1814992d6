"""Runs `python SCRIPT ARGS` or `python -m MODULE ARGS` many times, each in a fork.

The first run that ends by itself reports the libraries that it imported, and later forks start with them loaded.
Resident.Run in the sandbox package has the protocol.
"""

import atexit
import gc
import os
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType

REQUESTS, ANSWERS = 3, 4
HERE = os.getcwd() + os.sep
OURS = os.path.join(os.environ["TMPDIR"], "darn-")
IMPORTS = OURS + "imports"
# darn's own scripts never change, so each is compiled once.
compiled: "dict[str, CodeType]" = {}


def files_of_modules() -> "dict[str, str]":
    return {
        name: str(vars(m).get("__file__") or "") for name, m in list(sys.modules.items()) if isinstance(m, type(sys))
    }


def report_imports() -> None:
    installed = (sys.prefix, sys.base_prefix)
    names = [name for name, path in files_of_modules().items() if path.startswith(installed) and "__main__" not in name]
    with open(IMPORTS, "w", encoding="utf-8") as file:
        file.write("\n".join(names))


def import_reported() -> None:
    with open(IMPORTS, encoding="utf-8") as file:
        for name in file.read().split():
            try:
                __import__(name)
            except Exception:
                continue  # a fork that needs it will fail for itself
    if any(path.startswith(HERE) for path in files_of_modules().values()):
        os._exit(1)  # a library has imported the project, and would hide every later candidate
    sys.stdout.flush()
    gc.freeze()


def serve() -> "list[str]":
    """Returns in each fork, with the interpreter's arguments."""
    warm = False
    requests = os.fdopen(REQUESTS, "rb")
    for request in requests:
        if not warm and os.path.exists(IMPORTS):
            import_reported()
            warm = True
        arguments = [os.fsdecode(bytes.fromhex(word)) for word in request.decode().split(",")[:-1]]
        if arguments[0].startswith(OURS) and arguments[0] not in compiled:
            with open(arguments[0], "rb") as file:
                compiled[arguments[0]] = compile(file.read(), arguments[0], "exec")
        pid = os.fork()
        if pid == 0:
            os.setsid()
            os.write(ANSWERS, b"%d\n" % os.getpid())
            requests.close()
            os.close(ANSWERS)
            if not warm:
                atexit.register(report_imports)
            return arguments
        _, ending, used = os.wait4(pid, 0)
        status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else -os.WTERMSIG(ending)
        os.write(ANSWERS, b"%d\n%d\n" % (status, int(1e6 * (used.ru_utime + used.ru_stime))))
    os._exit(0)


def keep_bytecode() -> None:
    """Has forks share the project's bytecode. Python tells versions apart by the second, this by the microsecond."""
    usual = SourceFileLoader.path_stats

    def path_stats(self: SourceFileLoader, path: str) -> "object":
        if not os.path.abspath(path).startswith(HERE):
            return usual(self, path)
        stats = os.stat(path)
        return {"mtime": stats.st_mtime_ns // 1000 & 0xFFFFFFFF, "size": stats.st_size}

    SourceFileLoader.path_stats = path_stats  # type: ignore[method-assign, assignment]
    sys.dont_write_bytecode = False


def run() -> None:
    if sys.argv[1] == "-m":
        sys.argv, sys.path[0] = sys.argv[2:], os.getcwd()
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    elif sys.argv[1] in compiled:
        sys.argv = sys.argv[1:]
        exec(compiled[sys.argv[0]], {"__name__": "__main__"})
    else:
        sys.argv, sys.path[0] = sys.argv[1:], os.path.dirname(os.path.abspath(sys.argv[1]))
        runpy.run_path(sys.argv[0], run_name="__main__")


def leave() -> None:
    """Skips the interpreter's own teardown, which takes longer than most tests."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


# Only the status and the names of the tests are read.
os.environ["PYTEST_ADDOPTS"] = os.environ.get("PYTEST_ADDOPTS", "") + " -x --tb=no --assert=plain"
status = 1
atexit.register(leave)  # so it comes last
sys.argv[1:] = serve()
if os.environ.pop("DARN_COMMAND", ""):
    keep_bytecode()
try:
    run()
    status = 0
except SystemExit as end:
    status = end.code if isinstance(end.code, int) else int(end.code is not None)
    raise
