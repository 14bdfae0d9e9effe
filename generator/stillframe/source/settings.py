"""site.toml."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import Faults, suggest
from .text import line_of, read_text, read_toml

LANGUAGE = r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,4})*"
_COLOUR = (r"#(?:[0-9a-fA-F]{3}){1,2}", 'a colour such as "#0b6e6e"')
_TEXT = (r"(?s).*", "text in quotes")

# Each key's form: (pattern, description), [the form of every item], or {key: form}.
_FORM: dict[str, Any] = {
    "title": _TEXT,
    "description": _TEXT,
    "url": (r"https?://[^\s?#]+", 'an address such as "https://example.org/course/"'),
    "languages": [(LANGUAGE, 'a language code such as "en" or "pt-BR"')],
    "accent": _COLOUR,
    "logo": _TEXT,
    "css": [_TEXT],
    "chapters": [{"title": _TEXT, "pages": [_TEXT]}],
    "labels": {"*": {"*": _TEXT}},
}


@dataclass(frozen=True)
class Chapter:
    title: str = ""
    pages: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Settings:
    title: str = ""
    description: str = ""
    url: str = ""
    languages: list[str] = field(default_factory=list)
    accent: str = ""
    logo: str = ""
    css: list[str] = field(default_factory=list)
    chapters: list[Chapter] = field(default_factory=list)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # by language


def read_settings(file: Path) -> Settings:
    if not file.exists():
        return Settings()
    values, text, faults = read_toml(file), read_text(file), Faults()

    def check(key: str, value: object, form: Any) -> None:
        problem = ""
        if isinstance(form, tuple):
            if not (isinstance(value, str) and re.fullmatch(form[0], value)):
                problem = f"'{key}' must be {form[1]}, not {value!r}."
        elif isinstance(form, list) and isinstance(value, list):
            for item in value:
                check(key, item, form[0])
        elif isinstance(form, list):
            example = f"[[{key}]]" if isinstance(form[0], dict) else f'{key} = ["…", "…"]'
            problem = f"'{key}' must be a list. Write {example}."
        elif isinstance(value, dict):
            for name, item in value.items():
                if inner := form.get(name, form.get("*")):
                    check(name, item, inner)
                else:
                    hint = "Move it above the first [table]." if name in _FORM else ""
                    message = f"Unknown key '{name}'. {hint or suggest(name, form)}"
                    faults.add(file, line_of(text, name), message)
        else:
            problem = f"'{key}' must be a table of keys and values, not {value!r}."
        if problem:
            faults.add(file, line_of(text, key), problem)

    check("site.toml", values, _FORM)
    faults.check()
    values["chapters"] = [Chapter(**chapter) for chapter in values.get("chapters", [])]
    if "url" in values:
        values["url"] = values["url"].rstrip("/") + "/"
    return Settings(**values)
