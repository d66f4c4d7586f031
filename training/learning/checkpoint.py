"""Files that a kill can't leave half written: the network so far, and what a run needs to go on."""

import io
import os
import pickle
import zipfile
from pathlib import Path
from typing import Any

import torch

from nippon.arena.store.folder import replacing
from nippon.engine import NipponError

_VERSION = 1


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft, draft.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def save_checkpoint(path: Path, settings: dict[str, Any], state: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    torch.save({"version": _VERSION, "settings": settings, "state": state}, buffer)
    write_atomically(path, buffer.getvalue())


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
        raise NipponError(f"{path}: this is not a sound checkpoint; {advice}") from None
    if version != _VERSION:
        raise NipponError(f"{path}: this version reads checkpoint format {_VERSION}, not {version}")
    for name, value in settings.items():
        if earlier.get(name) != value:
            raise NipponError(f"{path}: it belongs to a run with {name} {earlier.get(name)}, not {value}; {advice}")
    return state
