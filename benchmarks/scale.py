"""Each kind of work at one size and at ten times that, and one sweep on one core and on all."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from . import lessons
from .browser import visit
from .jobs import Job, Medians, Readings, Tasks
from .projects import Project, stillframe
from .report import markdown, ratio
from .site_tasks import tasks
from .sliders import finest, wake
from .transfers import kilobytes, requested

SIZES = {
    "pages": (100, 1000),
    "states": (100_000, 1_000_000),
    "steps": (100, 1000),
    "moves": (300, 3000),
    "workers": (1, os.cpu_count()),
}
SUBJECTS = ("small", "large")


def jobs(browser: Browser) -> Iterator[Job]:
    def sized(fill: Callable[[int, Path], None], kind: str, size: int) -> Project:
        return stillframe(f"{kind}-{size}", partial(fill, size), lessons.FIRST)

    def figure(project: Project) -> Tasks:
        return {"cold": project.cold, "browser": partial(_reading, browser, project)}

    def training(workers: int) -> Project:
        return stillframe("workers", lessons.training, lessons.FIRST, f"--workers={workers}")

    states = {size: sized(lessons.states, "states", size) for size in SIZES["states"]}
    kinds: dict[str, Callable[[int], Tasks]] = {
        "pages": lambda size: tasks(browser, sized(lessons.pages, "pages", size)),
        "states": lambda size: figure(states[size]),
        "steps": lambda size: figure(sized(lessons.tour, "steps", size)),
        "moves": lambda size: {"heap": partial(_heap, browser, states[max(states)], size)},
        "workers": lambda size: {"cold": training(size).cold},
    }
    for kind, make in kinds.items():
        for subject, size in zip(SUBJECTS, SIZES[kind], strict=True):
            yield from (Job(kind, task, subject, take) for task, take in make(size).items())


def _reading(browser: Browser, project: Project) -> Readings:
    with visit(browser, project) as page:
        slider = finest(page.locator(".figure, .tour").first)
        return {"first load, gzipped (KB)": kilobytes(requested(page))} | slider.latency()


def _heap(browser: Browser, project: Project, moves: int) -> Readings:
    with visit(browser, project) as page:
        wake(page.locator(".figure"))
        page.locator(".scene").evaluate("(scene, moves) => bench.wander(scene, moves)", moves)
        session = page.context.new_cdp_session(page)
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")
    # The browser keeps the text of scripts that it has run, outside the heap, until it is idle.
    cached = heap.get("backingStorageSize", 0)
    return {
        "JS heap (MB)": heap["usedSize"] / 1e6,
        "script text in the browser's cache (MB)": cached / 1e6,
    }


def table(medians: Medians) -> str:
    rows = []
    for (kind, measure), values in medians.items():
        small, large = map(values.get, SUBJECTS)
        sizes = " and ".join(f"{size:,}" for size in SIZES[kind])
        rows.append([f"{sizes} {kind}", measure, small, large, ratio(large, small)])
    return markdown(["work", "measure", *SUBJECTS, "ratio"], rows)
