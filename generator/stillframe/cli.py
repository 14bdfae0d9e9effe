"""The command line. Each command imports what it needs, so that all of them start quickly."""

import argparse
import sys
import time
from pathlib import Path

from .errors import BuildError, Mistake


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.command(options) or 0)
    except (BuildError, Mistake) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'stillframe'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stillframe", description="Build interactive lessons that need no runtime."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    build = commands.add_parser("build", help="build the site")
    build.set_defaults(command=_build)
    build.add_argument("content", nargs="?", type=Path, default=Path("content"))
    build.add_argument("--out", type=Path, default=Path("site"), metavar="DIR")
    build.add_argument("--workers", type=_count, metavar="N", help="default: one for each core")
    return parser


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError("give a whole number of at least 1")
    return int(text)


def _build(options: argparse.Namespace) -> None:
    start = time.perf_counter()
    from .build import build
    from .report import progress, summary
    from .workers import Workers

    with Workers(options.workers) as workers:
        built = build(options.content, options.out, workers, progress)
    print(summary(built, options.out, time.perf_counter() - start))
