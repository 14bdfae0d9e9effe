"""A folder of sources with the command that builds it, and what an author does there."""

import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .jobs import Readings
from .processes import run
from .scratch import SCRATCH, remove

STILLFRAME = [sys.executable, "-m", "stillframe"]
Fill = Callable[[Path], None]  # writes the sources into a folder


@dataclass
class Project:
    name: str
    fill: Fill
    command: list[str | Path]  # builds them into site/
    page: str = ""  # the address of the page to look at
    prose: str = ""  # that page's source
    tried: bool = False
    built: bool = False

    @property
    def folder(self) -> Path:
        return SCRATCH / "projects" / self.name

    def site(self) -> Path:
        """Never one that an earlier invocation left, as the generator may have changed since."""
        if not self.tried:
            self.cold()
        assert self.built, f"{self.name} did not build"
        return self.folder / "site"

    def cold(self) -> Readings:
        self.tried, self.built = True, False
        remove(self.folder)
        (self.folder / "site").mkdir(parents=True)
        self.fill(self.folder)
        readings = run(self.command, self.folder, "cold build")
        self.built = True
        return readings

    def unchanged(self) -> Readings:
        self.site()
        return run(self.command, self.folder, "no-change build")

    def edited(self) -> Readings:
        page = self.site() / self.page / "index.html"
        word = self.edit()
        readings = run(self.command, self.folder, "build after a prose edit")
        assert word in page.read_text("utf-8"), "the edit did not reach the page"
        return readings

    def edit(self) -> str:
        """Add a word that no cache has seen, and return it."""
        word = uuid.uuid4().hex
        with (self.folder / self.prose).open("a", encoding="utf-8") as file:
            file.write(f"\n{word}\n")
        return word


def stillframe(name: str, fill: Fill, lesson: str, *options: str) -> Project:
    command = [*STILLFRAME, "build", *options]
    return Project(name, fill, command, f"{lesson}/", f"content/{lesson}/index.md")
