"""Loops, insertions and math, before Markdown sees the text.

Each insertion and each formula is lifted out into a slot, and leaves a marker behind. So a value
is never parsed as Markdown, and `|`, `_` or a line break in math means nothing to it either.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from traceback import extract_tb
from typing import Any

from jinja2 import TemplateSyntaxError

from ..errors import BuildError, Fault, Faults, Mistake, suggest
from .expressions import JINJA, Names, Shown, explained, free_names
from .markdown import code_lines

MAX_CHARACTERS = 10_000_000  # of a page once its loops have run

# Unicode keeps these characters for a program's own use.
OPEN, CLOSE, _DOLLAR = "\ufdd0", "\ufdd1", "\ufdd2"
RESERVED = re.compile("[\ufdd0-\ufddf]")
SLOT = re.compile(rf"{OPEN}(\d+){CLOSE}")

_LINE = r"(?:[^\n]|\n(?![ \t]*\n))"  # anything short of a blank line
_CODE_SPAN = rf"(?<![`\\])(?P<ticks>`++){_LINE}+?(?<!`)(?P=ticks)(?!`)"
_INSERTION = re.compile(rf"\{{\{{\s((?:(?!\{{\{{){_LINE})+?)\s\}}\}}")
_KEYWORDS = ("for", "endfor", "if", "elif", "else", "endif", "set")
_TAG = rf"\{{%[-+]?(?:\s|(?={'|'.join(_KEYWORDS)}))(?:(?!%\}}|\{{%).)*?%\}}"
_PIECE = re.compile(
    rf"(?P<code>{_CODE_SPAN})|^(?P<alone>[ \t]*{_TAG})[ \t]*(?:\n|\Z)|(?P<tag>{_TAG})", re.MULTILINE
)
_MATH = re.compile(
    r"\\[\\$]"
    r"|\$\$(?P<display>(?:\\.|[^$\\])++)\$\$(?:[ \t]*\((?P<label>[\w:.-]+)\)(?=[ \t]*$))?"
    r"|\$(?!\s)(?P<inline>(?:\\.|[^$\\\n]|\n(?![ \t]*\n))++)(?<!\s)\$(?!\d)",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Value:
    shown: Shown
    line: int


@dataclass(frozen=True)
class Math:
    tex: str
    display: bool
    label: str
    line: int


class Templating:
    def __init__(self, file: Path, names: Names, faults: Faults) -> None:
        self.slots: list[Value | Math] = []
        self._file, self._names, self._faults = file, names, faults

    def expand(self, source: str, first_line: int) -> tuple[str, list[int]]:
        """The Markdown to parse, and for each of its lines the line of the file."""
        pieces = self._run(*_split(RESERVED.sub("\ufffd", source), first_line))
        text = "".join(piece for piece, _ in pieces)
        starts = [0, *accumulate(len(piece) for piece, _ in pieces)]

        def line_at(offset: int) -> int:
            return pieces[min(bisect_right(starts, offset), len(pieces)) - 1][1] if pieces else 1

        swallowed: set[int] = set()

        def lift(match: re.Match[str]) -> str:
            if not (tex := match["display"] or match["inline"]):
                return match[0]
            swallowed.update(match.start() + m.start() for m in re.finditer("\n", match[0]))
            if text[text.rfind("\n", 0, match.start()) + 1 : match.start()].lstrip()[:1] == ">":
                tex = re.sub(r"\n[ \t]*(?:> ?)+", "\n", tex)
            display, line = bool(match["display"]), line_at(match.start())
            return self._slot(Math(tex, display, match["label"] or "", line))

        markdown = _MATH.sub(lift, text).replace(_DOLLAR, "$")
        breaks = (m.end() for m in re.finditer("\n", text) if m.start() not in swallowed)
        return markdown, [line_at(offset) for offset in (0, *breaks)]

    def insert(self, text: str, line: int, local: dict[str, Any] | None = None) -> str:
        """Replace each insertion by its slot's marker."""

        breaks = [found.start() for found in re.finditer("\n", text)]

        def replace(match: re.Match[str]) -> str:
            at, shown = line + bisect_right(breaks, match.start()), Shown("")
            with self._faults.at(self._file, at):
                shown = self._names.evaluate(match[1].strip(), local)
            return self._slot(Value(shown, at))

        return _INSERTION.sub(replace, text)

    def _slot(self, slot: Value | Math) -> str:
        self.slots.append(slot)
        return f"{OPEN}{len(self.slots) - 1}{CLOSE}"

    def _run(self, runs: list[list["_Text"]], tags: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """Let Jinja walk the tags. It calls back for each run of text that it passes."""
        pieces: list[tuple[str, int]] = []
        size = 0

        def emit(number: int, **local: Any) -> str:
            nonlocal size
            local = {k: v for k, v in local.items() if not isinstance(v, JINJA.undefined)}
            for text, line, is_code in runs[number]:
                if is_code:
                    pieces.append((text.replace("$", _DOLLAR), line))
                else:
                    lines = self.insert(text, line, local).splitlines(keepends=True)
                    pieces.extend((part, line + n) for n, part in enumerate(lines))
                size += len(text)
            if (size := size + 20) > MAX_CHARACTERS:
                raise Mistake(
                    f"This loop makes the page longer than {MAX_CHARACTERS:,} characters."
                )
            return ""

        for tag, line in tags:
            if _keyword(tag) not in _KEYWORDS:
                hint = suggest(_keyword(tag), _KEYWORDS)
                raise BuildError(Fault(self._file, line, f"Unknown tag in {tag}. {hint}"))
        emit(0)
        if tags:
            self._walk(tags, emit)
        return pieces

    def _walk(self, tags: list[tuple[str, int]], emit: Callable[..., str]) -> None:
        # One tag a line, so that Jinja's line numbers count tags.
        at = 0
        try:
            tree = JINJA.parse("\n".join(tag for tag, _ in tags))
            wanted, own = free_names(tree)
            local = "".join(f", {name}={name}" for name in sorted(own | {"loop"}))
            lines = (f"{tag}{{{{ _emit({n}{local}) }}}}" for n, (tag, _) in enumerate(tags, 1))
            template = JINJA.from_string("\n".join(lines))
            scope = {}
            for name in sorted(wanted - {"loop"}):
                at = next(n for n, (tag, _) in enumerate(tags) if re.search(rf"\b{name}\b", tag))
                scope = self._names.scope({name}, {})
            template.render(self._names.scope(set(), scope), _emit=emit)
        except TemplateSyntaxError as error:
            at = error.lineno - 1
            if "end of template" in str(error):
                at = _unclosed(tags)
            fault = Fault(self._file, tags[at][1], f"In {tags[at][0]}: {error.message}")
            raise BuildError(*self._faults.found, fault) from None
        except Exception as error:
            inside = [
                f.lineno for f in extract_tb(error.__traceback__) if f.filename == "<template>"
            ]
            tag, line = tags[(inside[0] or 1) - 1 if inside else at]
            with self._faults.at(self._file, line), explained(tag):
                raise
            self._faults.check()


_Text = tuple[str, int, bool]  # some text, its first line, and whether it is code


def _split(source: str, first_line: int) -> tuple[list[list[_Text]], list[tuple[str, int]]]:
    """The `{% tags %}`, and the runs of text before, between and after them."""
    runs: list[list[_Text]] = [[]]
    tags: list[tuple[str, int]] = []
    lines = re.findall(r"[^\n]*\n|[^\n]+", source)
    done = 0
    for start, end in [*code_lines(source), (len(lines), len(lines))]:
        prose, line, position = "".join(lines[done:start]), first_line + done, 0
        for match in _PIECE.finditer(prose):
            runs[-1].append((prose[position : match.start()], line, False))
            line += prose.count("\n", position, match.start())
            if match["code"]:
                runs[-1].append((match[0], line, True))
            else:
                tags.append((match[0].strip(), line))
                runs.append([])
            line, position = line + match[0].count("\n"), match.end()
        runs[-1].append((prose[position:], line, False))
        runs[-1] += [(lines[n], first_line + n, True) for n in range(start, min(end, len(lines)))]
        done = end
    return runs, tags


def _keyword(tag: str) -> str:
    return [*re.findall(r"\w+", tag), ""][0]


def _unclosed(tags: list[tuple[str, int]]) -> int:
    opened = [len(tags) - 1]
    for number, (tag, _) in enumerate(tags):
        if _keyword(tag) in ("for", "if"):
            opened.append(number)
        elif _keyword(tag).startswith("end"):
            opened.pop()
    return opened[-1]
