"""What the quality and speed benchmarks share: running the command, the peers and the generator."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]


class Bench:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.amil: Path = args.amil
        self.tools: Path = args.shared / "tools"
        self.data: Path = args.shared / "data"
        self.cache: Path = args.cache
        self.scratch = scratch

    def command(self, verb: str, graph: Path, output: Path, *flags: object) -> list[str]:
        """Flags that are given replace the folder's own files, and `--features None` drops them."""
        given = {"--edges": graph / "edges.txt", "--features": next(graph.glob("features.*"))}
        given |= dict(zip(flags[::2], flags[1::2], strict=True)) | {"--output": output}
        words = [str(word) for pair in given.items() if pair[1] is not None for word in pair]
        return [str(self.amil), verb, "--quiet", *words]

    def tool(self, name: str, *arguments: object) -> str:
        command = [sys.executable, self.tools / name, *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def peer(self, name: str, graph: Path, output: Path, *flags: object) -> dict[str, float]:
        return json.loads(self.tool("peers.py", name, graph, output, *flags))

    def generated(self, **settings: object) -> Path:
        folder = self.cache / "_".join(["graph", *(f"{k}{v}" for k, v in settings.items())])
        if not (folder / "labels.txt").exists():
            self.tool("make_graph.py", folder, *(f"--{k}={v}" for k, v in settings.items()))
        return folder


def heading(*cells: str) -> None:
    print("\n| " + " | ".join(cells) + " |\n" + "|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def run_sections(description: str | None, sections: Iterable[Callable[[Bench], None]]) -> None:
    by_name = {section.__name__: section for section in sections}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(by_name)}; all by default")
    parser.add_argument("--amil", type=Path, default=ROOT / "build" / "amil")
    parser.add_argument(
        "--shared", type=Path, default=ROOT.parent / "shared", help="holds data/ and tools/"
    )
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build" / "graphs", help="keeps generated graphs"
    )
    args = parser.parse_args()
    sys.path.insert(0, str(args.shared / "tools"))
    with TemporaryDirectory() as scratch:
        for name in args.sections or by_name:
            by_name[name](Bench(args, Path(scratch)))
