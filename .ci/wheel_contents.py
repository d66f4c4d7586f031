"""Check that a wheel holds every committed file of the packages, but for Cython sources, and nothing beside them."""

import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def faults(wheel: str) -> Iterator[str]:
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    yield from (f"{name} is outside the package" for name in shipped if not name.startswith("nippon/"))
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in settings["tool"]["setuptools"]["package-dir"].items():
        for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT / folder, text=True).splitlines():
            if not name.endswith((".pyx", ".pxd", ".h")) and f"{package.replace('.', '/')}/{name}" not in shipped:
                yield f"{folder}/{name} is not in the wheel"


if __name__ == "__main__":
    sys.exit("\n".join(faults(sys.argv[1])) or None)
