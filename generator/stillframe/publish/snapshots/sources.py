"""The author's files that a build used, and no others."""

import ast
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...build import Built
from ...errors import BuildError, Fault, Faults
from ...inputs import Reads, data_files, fingerprint, is_litter

# What libraries read for themselves. It belongs to the machine, as their own code does.
_MACHINE = re.compile(
    r".*/(zoneinfo|fonts|\.?matplotlib)/.*|.*/(mime\.types|os-release)|/etc/(localtime|timezone)"
)
_CHANGED = (
    "This changed while the snapshot was made. Try again. "
    "If lesson code writes here, have it write to a temporary folder."
)


def theme_reads(content: Path) -> Reads:
    """What a build reads without recording it. Take this first, so that an edit is noticed."""
    templates = content / "_theme" / "templates"
    files = [
        f for f in templates.rglob("*") if not any(map(is_litter, f.relative_to(content).parts))
    ]
    return {("file", str(f)): fingerprint("file", str(f)) for f in (content / "site.toml", *files)}


class Sources:
    def __init__(self, built: Built, reads: list[Reads]) -> None:
        """`reads` are those of the build that belong to no lesson or page."""
        self._content, self._faults = built.site.content, Faults()
        self.digests: dict[Path, str] = {}  # of each file, as it was built
        self.code: list[ast.AST] = []
        self.notes: list[Fault] = []
        for page, article in built.work.articles.items():
            self._take(article.reads, page.file)
        for folder, lesson in built.work.lessons.items():
            self._take(lesson.reads, folder)
        for each in reads:
            self._take({read: seen for read, seen in each.items() if self._within(read[1])}, None)
        unread = set()
        for folder, lesson in sorted(built.work.lessons.items()):
            self._take_named(folder, lesson.reads)
            unread |= {*data_files(folder)} if ("data", str(folder)) in lesson.reads else set()
        self._faults.check()
        for file in sorted(unread - self.digests.keys()):
            self.notes.append(
                Fault(file, 0, "Left out: no code opens it, or names it in a string.")
            )

    def chunks(self, file: Path) -> Iterator[bytes]:
        hasher = hashlib.sha256()
        with suppress(FileNotFoundError), file.open("rb") as stream:
            while chunk := stream.read(2**20):
                hasher.update(chunk)
                yield chunk
        if hasher.hexdigest() != self.digests[file]:
            raise BuildError(Fault(file, 0, _CHANGED))

    def _take(self, reads: Reads, reader: Path | None) -> None:
        for (kind, path), seen in reads.items():
            file = Path(path)
            if kind != "file" or seen == "absent":
                continue
            if not self._within(path) and (_MACHINE.fullmatch(path) or not file.exists()):
                continue  # what is gone again was the lesson's own temporary file
            if problem := self._problem(file):
                self._faults.add(reader or file, 0, f"The build reads {file}, {problem}")
            elif self.digests.setdefault(file, seen) != seen:
                self._faults.add(file, 0, _CHANGED)

    def _take_named(self, folder: Path, reads: Reads) -> None:
        """A compiled library opens files unseen, so those that the code names count as used."""
        data = list(data_files(folder))
        for script in (Path(path) for _, path in reads if path.endswith(".py")):
            for text, line in self._strings(script):
                path = Path(os.path.normpath(folder / text))
                if self._within(text):
                    message = "A path that starts at the root works only here. Make it relative."
                    self._faults.add(script, line, message)
                named = [f for f in data if f.name == text] or [path] * os.path.isfile(path)  # noqa: PTH113 (never raises)
                for file in (file for file in named if file not in self.digests):
                    if problem := self._problem(file):
                        self.notes.append(Fault(script, line, f"Left out: {text}, {problem}"))
                        continue
                    self.digests[file] = fingerprint("file", str(file))
                    if reads.get(key := ("data", str(folder))) not in (None, fingerprint(*key)):
                        self._faults.add(folder, 0, _CHANGED)

    def _strings(self, script: Path) -> Iterator[tuple[str, int]]:
        """Each string in a source and each quotation inside one, as in SQL, with its line."""
        if script not in self.digests:
            return
        with suppress(SyntaxError, ValueError):  # it was read as data, not imported
            self.code.append(tree := ast.parse(b"".join(self.chunks(script))))
            for node in ast.walk(tree):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    for text in (node.value, *re.findall(r"""['"]([^'"]+)['"]""", node.value)):
                        yield text, node.lineno

    def _within(self, path: str) -> bool:
        return Path(path).is_relative_to(self._content)

    def _problem(self, file: Path) -> str:
        for path in (file, file.resolve()):
            if not path.is_relative_to(self._content):
                return "which is outside the content folder. Copy it into the lesson or _shared/."
            if any(map(is_litter, path.relative_to(self._content).parts)):
                return (
                    "which is a hidden or backup file, and may hold secrets. "
                    "Put what the lesson needs in an ordinary file."
                )
        return ""
