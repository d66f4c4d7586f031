"""The files of a browser client, served beside the calls so that they share an origin."""

import mimetypes
from pathlib import Path

from nippon.common.text import file_name
from nippon.engine import NipponError
from nippon.server.http.exchange import Exchange

_INDEX = "index.html"
_TYPES = mimetypes.MimeTypes()  # Python's own table: a machine's may call JavaScript plain text
_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


class Pages(dict[str, tuple[str, bytes]]):
    """The type and content of each URL path. All are read at the start, so no request ever names a file."""

    def __init__(self, folder: Path | None) -> None:
        if folder is None:
            return
        if not (folder / _INDEX).is_file():
            raise NipponError(f"{file_name(folder)}: expected a folder with an {_INDEX}")
        for path in folder.rglob("*"):
            url, (kind, _) = f"/{path.relative_to(folder).as_posix()}", _TYPES.guess_type(path.name)
            if kind and path.is_file() and "/." not in url and path.suffix not in (".py", ".pyc"):
                self[url] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind, path.read_bytes()
        self["/"] = self[f"/{_INDEX}"]

    async def serve(self, exchange: Exchange) -> None:
        exchange.reply_headers |= {"content-security-policy": _POLICY, "referrer-policy": "no-referrer"}
        await exchange.respond(200, *self[exchange.path])
