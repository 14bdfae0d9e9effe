"""One Markdown file: its front matter and its body."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from ..errors import BuildError, Fault, Faults
from .text import line_of, read_text

_FRONT = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_TEXTS = ("title", "summary", "numbers", "translated", "thumbnail")
_LISTS = ("builds_on", "see_also")


@dataclass(frozen=True)
class Document:
    head: str  # the front matter as typed
    body: str
    title: str = ""
    summary: str = ""
    numbers: str = ""
    translated: str = ""
    thumbnail: str = ""
    builds_on: list[str] = field(default_factory=list)
    see_also: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def first_line(self) -> int:
        return self.head.count("\n") + 1

    def line(self, key: str) -> int:
        return line_of(self.head, key)


def read_document(file: Path) -> Document:
    text = read_text(file)
    if not (front := _FRONT.match(text)):
        if re.match(r"\s*---[ \t]*\n\w+:", text):
            raise BuildError(Fault(file, 1, "The front matter is not closed. End it with ---."))
        return Document("", text)
    head, start = front[0], text.count("\n", 0, front.start(1)) + 1
    try:
        # BaseLoader keeps every scalar as typed: "No" is not False, and "1.10" is not 1.1.
        values = yaml.load(front[1], yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = (
            f"The front matter is not valid YAML: {getattr(error, 'problem', error)}. "
            "Put text in quotes if it holds a colon or starts with a brace."
        )
        raise BuildError(Fault(file, start + (mark.line if mark else 0), message)) from None
    if not isinstance(values, dict):
        raise BuildError(Fault(file, start, "Write front matter as lines of `key: value`."))

    faults = Faults()
    known: dict[str, Any] = {}
    for key, value in values.items():
        problem = ""
        if key in _TEXTS:
            known[key] = value
            if not isinstance(value, str):
                problem = f"'{key}' must be text. Put it in quotes."
        elif key in _LISTS:
            known[key] = re.findall(r"[^,\s][^,]*", value) if isinstance(value, str) else value
            if not (isinstance(known[key], list) and _all_text(known[key])):
                problem = f"'{key}' must be a list of pages, such as [one, two]."
        elif key == "labels":
            known[key] = value or {}
            if not (isinstance(known[key], dict) and _all_text(known[key].values())):
                problem = "Under 'labels', write one indented `name: words` a line."
        # Other tools' keys, such as `date`, pass. A near miss is a typing error.
        elif close := get_close_matches(key.lower(), [*_TEXTS, *_LISTS, "labels"], 1, 0.75):
            problem = f"Unknown key '{key}'. Did you mean '{close[0]}'?"
        if problem:
            faults.add(file, line_of(head, key), problem)
    faults.check()
    return Document(head, text[front.end() :], **known)


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)
