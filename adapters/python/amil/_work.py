"""Runs the library on a thread of its own, so that the caller hears Ctrl-C and shows progress."""

import sys
import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from ._native import Monitor

Result = TypeVar("Result")
# True, False, None for terminals and notebooks only, or a function of the stage and its share.
Progress = bool | Callable[[str, float], object] | None

POLL_SECONDS = 0.1
# Shorter work ends before anyone wonders about it.
QUIET_SECONDS = 1.0


class _StatusLine:
    WIDTH = 20

    def __init__(self) -> None:
        self._start = monotonic()
        self._shown = ""

    def __call__(self, stage: str, share: float) -> None:
        if monotonic() - self._start >= QUIET_SECONDS:
            bar = (
                f" [{'#' * round(share * self.WIDTH):{self.WIDTH}}] {share:.0%}" if share else "..."
            )
            self.write(stage + bar)

    def write(self, line: str) -> None:
        if line != self._shown:
            ending = "" if line else "\r"
            print(f"\r{line:{len(self._shown)}}", end=ending, file=sys.stderr, flush=True)
            self._shown = line


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def run(work: Callable[[Monitor], Result], progress: Progress) -> Result:
    """On an interrupt this raises at once. The thread holds its inputs until it has stopped."""
    monitor, done, line = Monitor(), threading.Event(), _StatusLine()
    results: list[Result] = []
    failures: list[BaseException] = []

    def work_and_tell() -> None:
        try:
            results.append(work(monitor))
        except BaseException as failure:
            failures.append(failure)
        done.set()

    shown = _is_watched() if progress is None else progress
    show = shown if callable(shown) else line if shown else None
    try:
        threading.Thread(target=work_and_tell, name="amil", daemon=False).start()
        while not done.wait(POLL_SECONDS):
            stage, share = monitor.progress()
            if show and stage:
                show(stage, share)
    finally:
        monitor.cancel()
        line.write("")
    if failures:
        raise failures.pop()
    return results.pop()
