"""Tokens and their differences, for C, C++, Java and Python source."""

from __future__ import annotations

import difflib
import hashlib
import re

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\'"""
# Group 1 is a comment; the other alternatives step over literals that could hide one.
_C_LEXEME = re.compile(_STRING + r"|(//[^\n]*|/\*.*?\*/)", re.S)
_PY_LEXEME = re.compile(r'""".*?"""|' + r"'''.*?'''|" + _STRING + r"|(#[^\n]*)", re.S)
_TOKEN = re.compile(
    _STRING + r"|[A-Za-z_$][\w$]*|\.?\d(?:[eEpP][-+]|[\w.])*"
    r"|<<=|>>=|\.\.\.|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^!=<>]=|\S",
    re.A,
)
_SPACING = re.compile(rf"({_STRING})|\s+")

SINGLE_LINE = ("replace1", "insert1", "delete1")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:12]


def _lexeme(language: str) -> re.Pattern[str]:
    return _PY_LEXEME if language == "python" else _C_LEXEME


def uncomment(code: str, language: str) -> str:
    """The code without comments; line numbers are kept."""
    return _lexeme(language).sub(lambda m: "\n" * m[1].count("\n") if m[1] else m[0], code)


def tokens(code: str, language: str = "c") -> list[str]:
    return _TOKEN.findall(_lexeme(language).sub(lambda m: " " if m[1] else m[0], code))


def token_edits(a: str, b: str, language: str = "c") -> int:
    """Tokens inserted, deleted or replaced between two programs."""
    old, new = tokens(a, language), tokens(b, language)
    ops = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return sum(max(j - i, m - k) for op, i, j, k, m in ops if op != "equal")


def code_lines(code: str, language: str) -> list[tuple[int, str]]:
    """(1-based number, text) of each line with code, less comments and idle spacing."""
    lines = []
    for number, line in enumerate(uncomment(code, language).split("\n"), 1):
        if line.strip():
            key = _SPACING.sub(lambda m: m[1] or "", line)
            if language == "python":
                wide = line.expandtabs(4)
                key = " " * (len(wide) - len(wide.lstrip())) + key
            lines.append((number, key))
    return lines


def python_form(code: str) -> list[tuple[int, list[str]]]:
    """Each line's depth and tokens, so that neither the width of an indent nor the kind of quote counts."""
    form, indents = [], [0]
    for _, key in code_lines(code, "python"):
        indent = len(key) - len(key.lstrip())
        indents = [i for i in indents if i < indent] + [indent]
        form.append((len(indents), [token.replace("'", '"') for token in tokens(key, "python")]))
    return form
