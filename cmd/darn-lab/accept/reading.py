"""The measures in which darn runs no program."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator

import text
from bench import Bench, Figures, Row, one_line_fix

# In tokens: the most that a fix may drop or change, add, and shorten the program by, and still
# keep it. Nearly all of the students' own fixes do.
MAX_REMOVED, MAX_ADDED, MAX_SHRINK = 8, 30, 3
# What could switch code off without deleting it.
DIRECTIVE = re.compile(r"(?m)^\s*#\s*(?:if|define|pragma)")


def keeps_program(before: str, after: str, language: str) -> bool:
    # Read without quotes, so that closing a string does not look like deleting its words.
    quotes = "[\"']" if language == "python" else '"'
    old, new = (text.tokens(re.sub(quotes, " ", text.uncomment(code, language))) for code in (before, after))
    kept = sum(m.size for m in difflib.SequenceMatcher(None, old, new, False).get_matching_blocks())
    return (
        len(old) - kept <= MAX_REMOVED
        and len(new) - kept <= MAX_ADDED
        and len(old) - len(new) <= MAX_SHRINK
        and len(DIRECTIVE.findall(after)) <= len(DIRECTIVE.findall(before))
    )


def known_fix(row: Row, answer: Row) -> list[bool]:
    """For each candidate, whether it is the known fix. Of layout, only Python's blocks count."""
    form = text.python_form if row["language"] == "python" else text.tokens
    return [form(c["text"]) == form(row["fixed"]) for c in answer["candidates"]]


def agrees(row: Row, candidate: str) -> bool:
    """Whether the author, who may have changed more, wrote every line that the candidate does."""

    def written(code: str) -> set[tuple[str, ...]]:
        lines = text.uncomment(code, row["language"]).split("\n")
        return {
            tuple('""' if t[0] in "\"'" and t[1:] else t for t in text.tokens(line, row["language"])) for line in lines
        }

    return written(candidate) - written(row["broken"]) <= written(row["fixed"])


def compile_(bench: Bench) -> Iterator[Figures]:
    def fair(row: Row) -> bool:
        language = row["language"]
        return not bench.builds(row["broken"], language) and (not row["fixed"] or bench.builds(row["fixed"], language))

    rows = bench.sample(fair)
    answers = bench.darn(["fix", "--top", "3"], [bench.save(r["broken"], r["language"]) for r in rows])
    for row, answer in zip(rows, answers, strict=True):
        best, language = [c["text"] for c in answer["candidates"][:1]], row["language"]
        figures: Figures = {
            "builds": any(keeps_program(row["broken"], c, language) and bench.builds(c, language) for c in best)
        }
        if row["fixed"]:
            hits = known_fix(row, answer)
            figures |= {"first": any(hits[:1]), "top3": any(hits[:3])}
            figures["agrees"] = bool(figures["builds"]) and agrees(row, best[0])
            figures["misleads"] = bool(best) and not agrees(row, best[0])
        yield figures


def lines(bench: Bench) -> Iterator[Figures]:
    rows = bench.sample(one_line_fix)
    for row, answer in zip(rows, bench.check(rows, "buggy"), strict=True):
        order = sorted(answer["lines"], key=lambda line: -line["score"])
        hits = [line["line"] in row["faulty_lines"] for line in order]
        yield {f"top{k}": any(hits[:k]) for k in (1, 3, 5)}


def marked(answer: Row) -> set[int]:
    return {f["line"] for f in answer["findings"] if f["kind"] in ("compile", "suspicious")}


def marks(bench: Bench) -> Iterator[Figures]:
    rows = bench.sample(one_line_fix)
    for row, buggy, fixed in zip(rows, bench.check(rows, "buggy"), bench.check(rows, "fixed"), strict=True):
        yield {"found": bool(marked(buggy) & set(row["faulty_lines"])), "false": bool(marked(fixed))}


def quiet(bench: Bench) -> Iterator[Figures]:
    rows = bench.sample(lambda row: row["language"] == "java" or bench.builds(row["code"], row["language"]))
    for answer in bench.check(rows, "code"):
        yield {"false": bool(marked(answer))}


def cloze(bench: Bench) -> Iterator[Figures]:
    for row in bench.sample(one_line_fix):
        words = ["fix", "--top", "20", "--line", str(row["faulty_lines"][0])]
        hits = known_fix(row, bench.darn(words, [bench.save(row["buggy"], row["language"])])[0])
        yield {"first": any(hits[:1]), "top5": any(hits[:5]), "top20": any(hits[:20])}
