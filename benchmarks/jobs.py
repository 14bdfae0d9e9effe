"""Choosing measurements by name, and taking them in turns."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

Readings = dict[str, float]  # by what was measured, with its unit
Tasks = dict[str, Callable[[], Readings]]
Medians = dict[tuple[str, str], dict[str, float]]  # by workload and measure, and then by subject


@dataclass(frozen=True)
class Job:
    workload: str
    task: str
    subject: str
    take: Callable[[], Readings]

    @property
    def name(self) -> str:
        return f"{self.workload}/{self.task}/{self.subject}"


def select(jobs: list[Job], names: list[str]) -> list[Job]:
    wanted = [set(name.lower().split("/")) for name in names] or [set()]
    return [job for job in jobs if any(parts <= set(job.name.split("/")) for parts in wanted)]


def measure(jobs: list[Job], runs: int) -> tuple[Medians, list[str]]:
    """The medians, and the names of the jobs that failed.

    Every run goes through all jobs, so that a slow minute of the machine falls on all subjects.
    """
    samples: dict[Job, dict[str, list[float]]] = {job: defaultdict(list) for job in jobs}
    for run in range(1, runs + 1):
        for job in list(samples):
            print(f"{run}/{runs} {job.name}", file=sys.stderr)
            try:
                for label, value in job.take().items():
                    samples[job][label].append(value)
            except Exception:  # one broken job should not cost an hour's other readings
                traceback.print_exc()
                del samples[job]
    medians: Medians = defaultdict(dict)
    for job, readings in samples.items():
        for label, values in readings.items():
            medians[job.workload, label][job.subject] = median(values)
    return medians, [job.name for job in jobs if job not in samples]
