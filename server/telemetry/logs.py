"""The log: one line for each call, as text or JSON. Nothing that a client sends can start a line or forge a field."""

import json
import logging
import os
import re
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

import grpc

from nippon.common.text import counted, printable

log = logging.getLogger("nippon.server")

_BARE_VALUE = re.compile(r"[\w.:%\[\]-]+", re.ASCII)
_BACKLOG = 10_000
_WRITE_EVERY_SECONDS = 0.05


def log_call(method: str, code: grpc.StatusCode, seconds: float, peer: str, notes: Mapping[str, object]) -> None:
    if log.isEnabledFor(logging.INFO):
        fields = {"method": method, "code": code.name, "ms": round(1000 * seconds, 2), "peer": peer, **notes}
        log.handle(log.makeRecord(log.name, logging.INFO, "", 0, "call", (), None, extra={"fields": fields}))


class LineFormatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        if self._as_json:
            return json.dumps({"time": time, "level": record.levelname, "message": record.getMessage(), **fields})
        pairs = [
            f"{key}={value if _BARE_VALUE.fullmatch(str(value)) else json.dumps(value)}"
            for key, value in fields.items()
        ]
        return " ".join([time, record.levelname, printable(record.getMessage()), *pairs])


class BackgroundHandler(logging.Handler):
    """Writes to a file descriptor from its own thread. If nobody reads it, lines are lost, and no call waits."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._backlog: deque[logging.LogRecord] = deque()
        self._lost = 0
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._keep_writing, name="nippon-log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if len(self._backlog) >= _BACKLOG:
            self._lost += 1
            return
        if self._lost:
            message = f"lost {counted(self._lost, 'line')} while the log was not being read"
            self._backlog.append(log.makeRecord(log.name, logging.WARNING, "", 0, message, (), None))
            self._lost = 0
        self._backlog.append(record)

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._writer.join(timeout=1)
        super().close()

    def _keep_writing(self) -> None:
        while not self._closing.wait(_WRITE_EVERY_SECONDS):
            self._write()
        self._write()

    def _write(self) -> None:
        lines = [self.format(self._backlog.popleft()) + "\n" for _ in range(len(self._backlog))]
        data = "".join(lines).encode(errors="replace")
        with suppress(OSError):
            while data:
                data = data[os.write(self._descriptor, data) :]
