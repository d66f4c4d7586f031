"""Compile every `.pyx` file. NIPPON_SANITIZE=address or thread builds with bounds checks and that sanitizer."""

import os
import shutil
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup

IMPORT_TREE = Path("build/import-tree")
SANITIZE = os.environ.get("NIPPON_SANITIZE")
SANITIZERS = [
    "-fsanitize=thread" if SANITIZE == "thread" else "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
]
FOLDERS = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]["package-dir"]


def sources(pattern: str) -> list[Path]:
    return sorted(path for folder in FOLDERS.values() for path in Path(folder).rglob(pattern))


def link_import_tree() -> None:
    """Lay the folders out as the packages that they become: Cython, mypy and editors look packages up by path."""
    shutil.rmtree(IMPORT_TREE, ignore_errors=True)
    for package, folder in FOLDERS.items():
        link = IMPORT_TREE.joinpath(*package.split("."))
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(folder, link.parent), target_is_directory=True)


def extension(source: Path) -> Extension:
    # Without fused multiply-adds, a seed gives the same search whichever instructions the compiler may use.
    # Python's own -fwrapv would keep loops from being vectorised, and hide overflows from the sanitizer.
    flags = ["-O1", "-g", *SANITIZERS] if SANITIZE else ["-O3", "-g0", "-fno-math-errno"]
    return Extension(
        ".".join(["nippon", *source.with_suffix("").parts]),
        [str(source)],
        include_dirs=sorted({str(header.parent) for header in sources("*.h")}),
        depends=[str(header) for header in sources("*.h")],
        extra_compile_args=[*flags, "-fno-wrapv", "-ffp-contract=off"],
        extra_link_args=SANITIZERS if SANITIZE else [],
    )


link_import_tree()
setup(
    packages=find_namespace_packages(IMPORT_TREE, include=["nippon.*"]),
    ext_modules=cythonize(
        [extension(source) for source in sources("*.pyx")],
        include_path=[str(IMPORT_TREE)],
        build_dir="build/c-sanitized" if SANITIZE else "build/c",
        compiler_directives={
            "language_level": 3,
            "cdivision": True,
            "boundscheck": bool(SANITIZE),
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
