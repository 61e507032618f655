"""Has CMake build the Python package's native part, with libamil.so beside it."""

import os
import re
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        options = [
            f"-DPython_EXECUTABLE={sys.executable}",
            "-DCMAKE_UNITY_BUILD=ON",
            "-DAMIL_BUILD_COMMAND=OFF",
            "-DAMIL_BUILD_TESTS=OFF",
            "-DAMIL_INSTALL=OFF",
            "-DCMAKE_REQUIRE_FIND_PACKAGE_Python=ON",
            "-DCMAKE_REQUIRE_FIND_PACKAGE_pybind11=ON",
            # Arrow's libraries would slow the import, and meet PyArrow's own in one process.
            "-DCMAKE_DISABLE_FIND_PACKAGE_Parquet=ON",
            *os.environ.get("CMAKE_ARGS", "").split(),
        ]
        if find_spec("pybind11"):
            options.append(f"-Dpybind11_DIR={import_module('pybind11').get_cmake_dir()}")
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        for step in (
            ["-S", ROOT, "-B", self.build_temp, *options],
            ["--build", self.build_temp, "--target", "amil_python", "--parallel", jobs],
            ["--install", self.build_temp, "--component", "python", "--prefix", package, "--strip"],
        ):
            subprocess.run(["cmake", *map(str, step)], check=True)


setup(
    version=re.findall(r"project\(amil VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("amil._native", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-python"}},
)
