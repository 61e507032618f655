"""python test/bench TOOL [--help]: runs a benchmark or one of its tools. See docs/benchmarks.md."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import amil_bench

HELPERS = {"containers", "datasets", "harness"}
tools = [module.name for module in iter_modules(amil_bench.__path__) if module.name not in HELPERS]
if len(sys.argv) < 2 or sys.argv[1] not in tools:
    sys.exit(f"{__doc__}\nTOOL is one of {', '.join(tools)}.")
tool = sys.argv.pop(1)
sys.argv[0] += f" {tool}"
import_module(f"amil_bench.{tool}").main()
