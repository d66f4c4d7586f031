"""What a training run needs to go on after it was stopped."""

import io
import pickle
import zipfile
from pathlib import Path
from typing import Any

import torch

from nippon.common.files import write_file
from nippon.common.text import file_name
from nippon.engine import NipponError
from nippon.search import Network

_VERSION = 2
_SHIPPED_WITH_VERSION_1 = "556756b8"  # the fingerprint of that network


def save_checkpoint(path: Path, settings: dict[str, Any], state: dict[str, Any]) -> None:
    buffer = io.BytesIO()  # PyTorch would turn a full disk into an error of its own
    torch.save({"version": _VERSION, "settings": settings, "state": state}, buffer)
    write_file(path, buffer.getvalue())


def load_checkpoint(path: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """The state that a run with these settings saved. Only plain values and tensors are read."""
    advice = "delete it to start afresh, or choose another --out"
    try:
        stored = torch.load(path, weights_only=True)
        version, earlier, state = stored["version"], dict(stored["settings"]), dict(stored["state"])
    except (
        OSError,
        RuntimeError,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        pickle.PickleError,
        zipfile.BadZipFile,
    ):
        raise NipponError(f"{file_name(path)}: this is not a sound checkpoint; {advice}") from None
    if version not in (1, _VERSION):
        raise NipponError(f"{file_name(path)}: this version reads checkpoint formats 1 and {_VERSION}, not {version}")
    if version == 1:
        _migrate(earlier, state)
    for name, value in settings.items():
        if earlier.get(name) != value:
            raise NipponError(
                f"{file_name(path)}: it belongs to a run with {name} {earlier.get(name)}, not {value}; {advice}"
            )
    return state


def _migrate(settings: dict[str, Any], state: dict[str, Any]) -> None:
    """A run that began from the shipped network resumes by the same command, though another is shipped now."""
    settings["the players"] = "2, 3 and 4"
    if settings.get("the starting network") == _SHIPPED_WITH_VERSION_1:
        settings["the starting network"] = Network.default().fingerprint
    average = state["learner"]["average"]
    state["learner"]["average"] = {name: average[f"module.{name}"] for name in state["learner"]["model"]}
