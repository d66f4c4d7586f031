"""The service's process: gRPC and HTTP, admission, deadlines, health, metrics and TLS."""

from nippon.server.hosting import running
from nippon.server.settings import Settings

__all__ = ["Settings", "running"]
