"""Runs a program as `python FILE` would, and writes a report if it crashes or is interrupted in a loop.

Its arguments are the program's path and then the program's own. The program's text is in this folder, as it may be
newer than what is saved. Whatever explains a crash is imported only then, so that a sound program starts quickly.
"""

import _signal  # type: ignore[import-not-found]  # the module `signal` takes several milliseconds to import
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType

    from darn_report import Reporter

HERE = os.path.dirname(os.path.abspath(__file__))
LIBRARY = [HERE, *sys.path]
plain_input = builtins.input


class Run:
    """What is known of the program while it runs."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(os.path.realpath(path))
        with open(os.path.join(HERE, "program.txt"), "rb") as file:
            self.text = file.read()
        self.process = os.getpid()
        self.in_terminal = os.isatty(0) and os.isatty(1)
        self.is_reading = False
        self.ended_read: FrameType | None = None
        self.ended_line = 0

    def input(self, /, *prompt: object, **named: object) -> str:
        """Is the built-in input, but notes where the input ran out."""
        if self.in_terminal and len(prompt) == 1 and "readline" not in sys.modules:
            # Only in a terminal does Python send a prompt to the error stream. A test finds it in the output.
            print(*prompt, end="", flush=True)
            prompt = ()
        self.is_reading = True
        try:
            return plain_input(*prompt, **named)
        except EOFError:
            self.ended_read = sys._getframe(1)
            self.ended_line = self.ended_read.f_lineno
            raise
        finally:
            self.is_reading = False

    def reporter(self) -> "Reporter":
        """Imports the reporter, while no file of the user's can be taken for a module of the library."""
        theirs = {name: module for name, module in sys.modules.items() if self.shadows(module)}
        search_path = sys.path[:]
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000) + 200)
        sys.path[:] = [folder for folder in LIBRARY if os.path.realpath(folder) != self.folder]
        for name in theirs:
            del sys.modules[name]
        try:
            from darn_report import Reporter
        finally:
            sys.path[:] = search_path
            sys.modules.update(theirs)
        reporter = Reporter(self.path, self.text, os.path.join(HERE, "report.json"))
        if self.ended_read:
            reporter.note_ended_read(self.ended_read, self.ended_line)
        return reporter

    def shadows(self, module: object) -> bool:
        file = getattr(module, "__dict__", {}).get("__file__")
        return isinstance(file, str) and os.path.dirname(file) == self.folder

    def interrupted(self, _number: int, frame: "FrameType | None") -> None:
        is_waiting = self.is_reading and not self.ended_read
        if frame is None or is_waiting or os.getpid() != self.process:
            raise KeyboardInterrupt
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        self.reporter().watch(frame)

    def crashed(self, kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
        if kind is KeyboardInterrupt:
            return
        try:
            self.reporter().crashed(error, trace)
        except Exception:
            sys.__excepthook__(kind, error, trace)


def main() -> None:
    run = Run(sys.argv[1])
    sys.excepthook = run.crashed
    program = type(sys)("__main__")
    program.__dict__.update(__file__=run.path, __builtins__=builtins, __cached__=None, __annotations__={})
    sys.modules["darn_start"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    sys.argv[:2] = [run.path.replace(os.path.join(os.getcwd(), ""), "", 1)]
    if os.path.realpath(sys.path[0]) == os.path.realpath(HERE):  # as it is unless Python was told to be isolated
        sys.path[0] = run.folder
    builtins.input = run.input
    _signal.signal(_signal.SIGINT, run.interrupted)
    exec(compile(run.text, run.path, "exec", dont_inherit=True), program.__dict__)


main()
