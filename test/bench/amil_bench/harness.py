"""What the benchmarks share: their flags, running and timing programs, and printing tables."""

import argparse
import json
import mmap
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

BENCH = Path(__file__).resolve().parents[1]
BUILD = BENCH.parents[1] / "build"
Command = Sequence[object]


@dataclass
class Timing:
    runs: list[float]
    megabytes: int  # The peak, for a command that writes a report.

    @property
    def seconds(self) -> float:
        return median(self.runs)

    def __str__(self) -> str:
        spread = f" ({min(self.runs):.3g} to {max(self.runs):.3g})" if len(self.runs) > 1 else ""
        return f"{self.seconds:.3g}{spread}"


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(command: Command) -> float:
    words = list(map(str, command))
    return seconds_of(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL))


def warm_pages(megabytes: int) -> None:
    """A virtual machine hands idle pages back to its host, and then takes 20 times as long to
    touch them. Which run meets such pages is chance."""
    with mmap.mmap(-1, megabytes * 10**6, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS) as pages:
        pages.madvise(mmap.MADV_HUGEPAGE)
        pages[:: mmap.PAGESIZE] = bytes(-(-len(pages) // mmap.PAGESIZE))


def run_afresh(command: Command, megabytes: int = 0) -> Timing:
    """What earlier runs left to free or to write is no part of the work."""
    values = {str(flag): Path(str(value)) for flag, value in pairwise(command)}
    if "--output" in values:
        values["--output"].unlink(missing_ok=True)
    os.sync()
    if megabytes:
        warm_pages(megabytes)
    seconds = run(command)
    report = json.loads(values["--report"].read_text()) if "--report" in values else {}
    return Timing([seconds], round(report.get("peak_memory_bytes", 0) / 1e6))


def joined(timings: Sequence[Timing]) -> Timing:
    return Timing([each.seconds for each in timings], max(each.megabytes for each in timings))


def public_graph(data: Path, name: str) -> Path:
    if not (data / name).is_dir():
        sys.exit(f"{data / name} is missing. Pass --data: docs/benchmarks.md says what it holds.")
    return data / name


@dataclass
class Bench:
    amil: Path
    baseline: Path | None
    data: Path
    cache: Path
    vertices: int
    runs: int
    scratch: Path

    def command(self, verb: str, graph: Path, output: Path, *flags: object) -> list[object]:
        """Flags that are given replace the folder's own files, and `--features None` drops them."""
        given = {
            "--edges": next(graph.glob("edges.*")),
            "--features": next(graph.glob("features.*"), graph / "vertices.csv"),
        }
        given |= dict(zip(flags[::2], flags[1::2], strict=True)) | {"--output": output}
        words = [word for pair in given.items() if pair[1] is not None for word in pair]
        return [self.amil, verb, "--quiet", *words]

    def timed(self, *commands: Command, runs: int | None = None) -> list[Timing]:
        """The commands take turns, so that a slow spell of the machine falls on all alike."""
        rounds: list[list[Timing]] = []
        for _ in range(runs or self.runs):
            peak = max((timing.megabytes for done in rounds for timing in done), default=0)
            rounds.append([run_afresh(each, 2 * peak) for each in commands])
        return [joined(timings) for timings in zip(*rounds, strict=True)]

    def peer(self, name: str, graph: Path, *flags: object, runs: int = 3) -> Timing:
        """Writes scratch/peer.npy. Each run has a process of its own, and times itself."""
        command = tool("peers", name, graph, self.scratch / "peer.npy", *flags)
        reports = [
            json.loads(subprocess.check_output(command)) for _ in range(min(runs, self.runs))
        ]
        return joined([Timing([each["seconds"]], each["megabytes"]) for each in reports])

    def generated(self, maker: str = "make_graph", **settings: object) -> Path:
        settings = {"vertices": self.vertices} | settings
        folder = self.cache / "_".join([maker, *(f"{k}{v}" for k, v in settings.items())])
        if not (folder / "labels.txt").exists():
            run(tool(maker, folder, *(f"--{k}={v}" for k, v in settings.items())))
        return folder


def tool(name: str, *arguments: object) -> list[str]:
    return [sys.executable, str(BENCH), name, *map(str, arguments)]


def heading(*cells: str) -> None:
    print("\n| " + " | ".join(cells) + " |\n" + "|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def dotted(values: Iterable[float], sign: str = "") -> str:
    return " · ".join(f"{value:{sign}.1f}" for value in values)


def common_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--amil", type=Path, default=BUILD / "amil", help="the command to measure")
    parser.add_argument(
        "--data", type=Path, default=Path("data"), help="holds a folder for each public graph"
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=BUILD / "graphs",
        help="keeps generated graphs and peers' scores",
    )
    return parser


def run_sections(description: str | None, sections: Iterable[Callable[[Bench], None]]) -> None:
    by_name = {section.__name__: section for section in sections}
    parser = common_parser(description)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(by_name)}; all by default")
    parser.add_argument("--baseline", type=Path, help="an earlier release's command, to time too")
    parser.add_argument("--vertices", type=int, default=1_000_000, help="of the large graphs")
    parser.add_argument("--runs", type=int, default=5, help="of which the median counts")
    settings = vars(parser.parse_args())
    names = settings.pop("sections") or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"there is no section {', '.join(unknown)}")
    with TemporaryDirectory() as scratch:
        for name in names:
            by_name[name](Bench(**settings, scratch=Path(scratch)))
