"""The service's process: gRPC and HTTP, admission, deadlines, health, metrics and TLS."""

from nippon.server.app import Server
from nippon.server.hosting import running, serve
from nippon.server.settings import Settings

__all__ = ["Server", "Settings", "running", "serve"]
