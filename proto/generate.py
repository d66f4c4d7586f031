"""Generate the Python stubs from the .proto files. With --check, change nothing and fail if they are stale."""

import argparse
import sys
import sysconfig
import tempfile
from importlib import resources
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent
STUBS = "nippon/v1/*_pb2*.py*"


def generate() -> dict[Path, str]:
    """The text of each stub, by its path below ROOT."""
    sources = sorted(ROOT.glob("nippon/v1/*.proto"))
    services = [source for source in sources if "\nservice " in source.read_text(encoding="utf-8")]
    scripts = Path(sysconfig.get_path("scripts"))
    with tempfile.TemporaryDirectory() as out:
        for files, plugin, outputs in ((sources, "mypy", "python"), (services, "mypy_grpc", "grpc_python")):
            arguments = [
                f"--proto_path={ROOT}",
                f"--proto_path={resources.files('grpc_tools') / '_proto'}",
                f"--plugin=protoc-gen-{plugin}={scripts / f'protoc-gen-{plugin}'}",
                f"--{plugin}_out=quiet:{out}",
                f"--{outputs}_out={out}",
            ]
            if protoc.main(["protoc", *arguments, *map(str, files)]):
                sys.exit("protoc failed")
        return read_stubs(Path(out))


def read_stubs(root: Path) -> dict[Path, str]:
    return {path.relative_to(root): path.read_text(encoding="utf-8") for path in root.glob(STUBS)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    fresh, present = generate(), read_stubs(ROOT)
    stale = sorted(path for path in fresh | present if fresh.get(path) != present.get(path))
    if check and stale:
        sys.exit(f"stale stubs: {', '.join(path.name for path in stale)}; run python proto/generate.py")
    for path in stale:
        if path in fresh:
            (ROOT / path).write_text(fresh[path], encoding="utf-8")
        else:
            (ROOT / path).unlink()


if __name__ == "__main__":
    main()
