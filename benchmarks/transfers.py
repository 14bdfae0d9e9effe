"""The gzipped bytes that a page has asked for, by the browser's own record."""

import math
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page

from .server import packed

FONTS = (".woff2", ".woff", ".ttf", ".otf")
_ENTRIES = """["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .filter((entry) => entry.name.startsWith("http"))
    .map((entry) => [entry.name, entry.startTime, entry.encodedBodySize])"""


def requested(page: Page, until: float = math.inf) -> dict[str, int]:
    """Each path's size. What is fetched ahead after `until`, on the page's clock, is left out."""
    return {urlsplit(url).path: size for url, at, size in page.evaluate(_ENTRIES) if at < until}


def chunks(site: Path) -> dict[str, int]:
    """All the data that Stillframe loads on demand. The peers have theirs in the page."""
    files = [file for file in site.glob("static/data/*") if not file.name.startswith("search-")]
    return {f"/{file.relative_to(site)}": len(packed(file.read_bytes())) for file in files}


def kilobytes(sizes: dict[str, int], only: tuple[str, ...] = ()) -> float:
    """Of the paths with one of the given endings, or else of all but fonts, which block nothing."""
    kept = [path for path in sizes if (path.endswith(only) if only else not path.endswith(FONTS))]
    return sum(sizes[path] for path in kept) / 1e3
