"""The pinned releases, and the command line as a user runs it."""

import io
import os
import runpy
import subprocess
import sys
import warnings
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

FILES = Path(__file__).parent / "files"
RELEASES = sorted(path for path in FILES.glob("*") if path.is_dir())
NIPPON = (sys.executable, "-m", "nippon.cli")


def environment(**variables):
    """Without the caller's own settings, and without the idle threads that NumPy would start."""
    inherited = {name: value for name, value in os.environ.items() if name == "NIPPON_HOME" or "NIPPON_" not in name}
    return inherited | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "COLUMNS": "80"} | variables


def nippon(*arguments, cwd=".", status=0, **variables):
    """What `python -m nippon.cli` prints. It runs in this process, as starting Python costs more than most commands."""
    with (
        chdir(cwd),
        patch.object(sys, "argv", ["nippon", *map(str, arguments)]),
        patch.object(warnings, "formatwarning", warnings.formatwarning),  # the command sets its own
        patch.dict(os.environ, environment(**variables), clear=True),
        redirect_stdout(io.StringIO()) as printed,
    ):
        try:
            runpy.run_module("nippon.cli", run_name="__main__")
            code = 0
        except SystemExit as stop:
            code = stop.code or 0
    assert code == status, f"{arguments} exited with {code}"
    return printed.getvalue()


def nippon_process(*arguments, cwd=None, typed=""):
    """For a command that reads the keyboard."""
    command = [*NIPPON, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, input=typed, env=environment(), capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def losses(old, new, path=""):
    """Each JSON value of `old` that `new` lacks or has changed. An object may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}.{key} is gone" for key in old if key not in new]
        return gone + [loss for key in old if key in new for loss in losses(old[key], new[key], f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [loss for index, item in enumerate(old) for loss in losses(item, new[index], f"{path}[{index}]")]
    if isinstance(old, float) and isinstance(new, float) and abs(old - new) < 1e-4:  # fitted figures vary with SciPy
        return []
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]
