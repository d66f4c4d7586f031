"""Libraries that only an optional extra installs."""

from importlib import import_module
from typing import Any

from nippon.common.errors import NipponError


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise NipponError(f"{purpose} needs the '{extra}' extra: pip install 'nippon-ai[{extra}]'") from None
