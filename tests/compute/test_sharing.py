"""An expensive sweep goes to other processes, and nothing else changes."""

import re
import subprocess
import sys

import pytest

LESSON = {
    "index.md": "{% for n in range(12) %}{{ runs.at(n=n).value }} {% endfor %}",
    "factor.txt": "3",
    "model.py": """
        import os, time
        import numpy as np

        def train(n):
            time.sleep(0.25)
            with open(os.environ.get("LOG", "../log"), "a") as log:
                print(os.getpid(), os.environ.get("OPENBLAS_NUM_THREADS"), file=log)
            return n * np.random.rand() * (int(open("factor.txt").read()) if n > 9 else 1)
    """,
    "experiment.py": """
        import model
        from stillframe import Slider, sweep

        def results():
            return {"runs": sweep(lambda n: {"value": model.train(n)}, n=Slider(0, 11))}
    """,
}


def cold_build(site, *options):
    """The output, and the processes that trained."""
    subprocess.run(["rm", "-rf", ".stillframe-cache", "log"], cwd=site.folder, check=True)
    done = site.command("build", *options)
    assert done.returncode == 0, done.stderr
    return site.files(), set((site.folder / "log").read_text().splitlines())


@pytest.fixture
def scheduler(tmp_path):
    def start(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path)

    started = [start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")]
    try:
        lines = (re.search(r"Scheduler at:\s+(\S+)", line) for line in started[0].stderr)
        address = next(filter(None, lines))[1]
        for _ in range(2):
            started.append(start("worker", address, "--nthreads", "1", "--no-nanny"))
        for worker in started[1:]:
            next(line for line in worker.stderr if "Registered to" in line)
        yield address, {process.pid for process in started}
    finally:
        for process in started:
            process.kill()
            process.communicate()


def test_one_machine_or_a_cluster_gives_the_same_bytes(site, scheduler):
    address, cluster = scheduler
    alone, one = cold_build(site.write(LESSON), "--workers", "1")
    shared, several = cold_build(site, "--workers", "3")
    remote, far = cold_build(site, "--scheduler", address)
    assert alone == shared == remote
    assert len(one) == 1 < len(several)
    assert {line.split()[1] for line in several} == {"1"}
    assert {int(line.split()[0]) for line in far} & cluster


@pytest.mark.parametrize(
    "state",
    [
        "rng = np.random.default_rng(1); draw = lambda n: rng.random()",
        "memo = functools.cache(lambda: np.random.rand()); draw = lambda n: np.random.rand(n).sum() + memo()",
    ],
)
def test_a_function_that_keeps_state_runs_in_order(site, state):
    model = LESSON["model.py"].replace("np.random.rand()", "draw(n)")
    site.write(LESSON | {"model.py": f"{model}    import functools; {state}\n"})
    assert cold_build(site, "--workers", "1")[0] == cold_build(site, "--workers", "3")[0]


def test_a_file_that_only_another_process_read_is_watched(site):
    site.write(LESSON | {"model.py": LESSON["model.py"].replace("factor.txt", "../factor.txt")})
    (site.folder / "factor.txt").write_text("3")
    before, _ = cold_build(site, "--workers", "2")
    (site.folder / "factor.txt").write_text("4")
    assert site.command("build", "--workers", "2").returncode == 0
    assert site.files()["index.html"] != before["index.html"]


def test_a_scheduler_that_is_not_there_is_a_clear_error(site):
    import socket

    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    done = site.write(LESSON).command("build", "--scheduler", f"tcp://127.0.0.1:{port}")
    assert done.returncode == 1
    assert done.stderr.startswith("No Dask scheduler answers")


def test_a_missing_extra_is_a_clear_error(site):
    (site.folder / "distributed.py").write_text("raise ImportError")
    done = site.write(LESSON).command("build", "--scheduler", "tcp://127.0.0.1:1")
    assert done.returncode == 1
    assert "`dask` extra" in done.stderr
