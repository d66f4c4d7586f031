"""Check the contracts of `import_rules.toml`, and that no modules import one another in a circle, even for types.

import-linter reads only Python, so it is shown a copy of the packages in which each Cython module is a list of imports.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp

_IMPORT = re.compile(r"^\s*(?:from ([\w.]+) c?import (\([^)]*\)|.*)|c?import ([\w.]+))", re.MULTILINE)


def imports_as_python(cython: str) -> str:
    return "".join(
        f"from {package} import {names}\n" if package else f"import {module}\n"
        for package, names, module in _IMPORT.findall(cython)
    )


def copy_packages(root: Path) -> None:
    folders = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]["package-dir"]
    for package, folder in folders.items():
        target = root.joinpath(*package.split("."))
        for source in Path(folder).rglob("*"):
            if source.suffix in (".py", ".pyx", ".pxd"):
                text = source.read_text(encoding="utf-8")
                copy = target / source.relative_to(folder).with_suffix(".py")
                copy.parent.mkdir(parents=True, exist_ok=True)
                with copy.open("a", encoding="utf-8") as module:
                    module.write(text if source.suffix == ".py" else imports_as_python(text))
    (root / "nippon/__init__.py").touch()


def has_circle(root: str) -> bool:
    sys.path.insert(0, root)
    graph = grimp.build_graph("nippon", cache_dir=None)
    importers = {module: graph.find_modules_that_directly_import(module) - {module} for module in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        print(f"These modules import one another in a circle: {' -> '.join(error.args[1])}")
        return True
    return False


def main() -> int:
    with tempfile.TemporaryDirectory() as root:
        copy_packages(Path(root))
        command = ["lint-imports", "--no-cache", "--no-logo", str(Path(__file__).with_suffix(".toml"))]
        status = subprocess.run(command, env=os.environ | {"PYTHONPATH": root}, check=False).returncode
        return int(has_circle(root)) or status


if __name__ == "__main__":
    sys.exit(main())
