from .client.asynchronous import AsyncClient
from .client.blocking import Client
from .client.connection import Tls
from .errors import ServiceError
from .files import position_from_json, position_to_json
from .json_text import to_json
from .messages.advice import result_from_response
from .messages.positions import position_from_message, position_to_message
from .messages.turns import turn_from_message, turn_to_message
from .messages.verdicts import verdict_from_message
from .secrets import read_token

__all__ = [
    "AsyncClient",
    "Client",
    "ServiceError",
    "Tls",
    "position_from_json",
    "position_from_message",
    "position_to_json",
    "position_to_message",
    "read_token",
    "result_from_response",
    "to_json",
    "turn_from_message",
    "turn_to_message",
    "verdict_from_message",
]
