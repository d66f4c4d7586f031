"""The service's messages to and from engine objects, and its Python clients."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nippon.api.advice import result_from_response, suggest_response
    from nippon.api.async_client import AsyncClient
    from nippon.api.client import Client
    from nippon.api.connection import Tls
    from nippon.api.errors import RequestError, ServiceError
    from nippon.api.files import position_from_json, position_to_json, read_game
    from nippon.api.json_text import to_json
    from nippon.api.positions import position_from_message, position_to_message
    from nippon.api.secrets import read_token
    from nippon.api.turns import turn_from_message, turn_to_message
    from nippon.api.verdicts import verdict_from_message

__all__ = [
    "AsyncClient",
    "Client",
    "RequestError",
    "ServiceError",
    "Tls",
    "position_from_json",
    "position_from_message",
    "position_to_json",
    "position_to_message",
    "read_game",
    "read_token",
    "result_from_response",
    "suggest_response",
    "to_json",
    "turn_from_message",
    "turn_to_message",
    "verdict_from_message",
]

# Names are imported on first use, so that reading a position does not load gRPC.
_MODULES = {
    "result_from_response": "advice",
    "suggest_response": "advice",
    "verdict_from_message": "verdicts",
    "AsyncClient": "async_client",
    "Client": "client",
    "Tls": "connection",
    "RequestError": "errors",
    "ServiceError": "errors",
    "position_from_json": "files",
    "position_to_json": "files",
    "read_game": "files",
    "to_json": "json_text",
    "position_from_message": "positions",
    "position_to_message": "positions",
    "read_token": "secrets",
    "turn_from_message": "turns",
    "turn_to_message": "turns",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__():
        return __all__
