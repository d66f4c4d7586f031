"""`nippon web`."""

import os
import secrets
import socket
import threading
import webbrowser
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from nippon.cli.options import NetworkOption, chosen_components, load_components, load_network

_EVERY_ADDRESS = ("0.0.0.0", "::", "[::]")
_TOKEN_BYTES = 8


def links(host: str, port: str, token: str | None) -> list[str]:
    """Where the board is: first for this machine, and then for others, if that differs."""
    from nippon.api.addresses import address

    hosts = ["127.0.0.1", socket.gethostname()] if host in _EVERY_ADDRESS else [host]
    return [
        f"http://{address(each, int(port))}/" + (f"#token={quote(token, safe='')}" if token else "") for each in hosts
    ]


def web(
    port: Annotated[
        int,
        typer.Option(metavar="P", min=0, max=65535, help="0 for any free one."),
    ] = 8015,
    host: Annotated[
        str, typer.Option("--host", metavar="HOST", help="The address to listen on; 0.0.0.0 lets a phone in.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    token_file: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Require this token, or NIPPON_TOKEN. For a phone or a proxy, one is made up."
        ),
    ] = None,
    threads: Annotated[int, typer.Option(metavar="T", min=1, help="Threads for each search.")] = 1,
    network: NetworkOption = None,
    components: Annotated[
        Path | None,
        typer.Option("--components", metavar="FILE", help="Offer this set first; or set NIPPON_COMPONENTS."),
    ] = None,
    allowed_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that a proxy serves it under, with any port; may be repeated."),
    ] = None,
) -> None:
    """Serve the web board and its service, until Ctrl-C.

    \b
    Examples:
      nippon web
      nippon web --port 9000 --no-browser
      nippon web --host 0.0.0.0
      nippon web --components mine.toml
      nippon web --allowed-host games.example.com
    """
    from nippon.api import read_token
    from nippon.api.addresses import is_loopback
    from nippon.common.home import data_folder
    from nippon.common.text import file_name
    from nippon.engine.components import SHIPPED_SETS, is_shipped
    from nippon.engine.components.boxes import keep_version
    from nippon.server import Settings, hosting
    from nippon.server.app import Server
    from nippon.web.host import library

    public = tuple(allowed_host or ())
    if "*" in public:
        raise typer.BadParameter("give the name itself, like games.example.com", param_hint="--allowed-host")
    token = read_token(token_file) if token_file else os.environ.get("NIPPON_TOKEN")
    if token is None and (public or not is_loopback(host)):
        token = secrets.token_hex(_TOKEN_BYTES)

    def announce(started: Server) -> None:
        here, *elsewhere = links(host, str(started.http_address).rpartition(":")[2], token and token.strip())
        print(f"The board is at {here}", *(f"From a phone:   {link}" for link in elsewhere), sep="\n")
        for name in public:
            print(f"Behind the proxy: https://{name}/#{here.partition('#')[2]}")
        print(f"Ctrl-C stops it. Your games and boxes are kept in {file_name(data_folder())}", flush=True)
        if not no_browser:  # a text browser would otherwise hold the server up until it is closed
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()

    machine, given, first = socket.gethostname(), chosen_components(components), load_components(components)
    settings = Settings(
        host=host,
        port=None,
        http_port=port,
        pages=Path(str(files("nippon.web"))),
        allowed_hosts=public + ((machine, f"{machine}.local") if host in _EVERY_ADDRESS else ()),
        token=token,
        threads=threads,
        components=() if first.name in SHIPPED_SETS and not is_shipped(first) else (first,) * bool(given),
        network=load_network(network),
        shutdown_delay_ms=0,
    )
    # A proxy may pass on its own address as the host, and the page's origin is then another one.
    origins = tuple(f"{scheme}://{name}" for name in public for scheme in ("http", "https"))
    if not is_shipped(first):
        keep_version(first)
    with library(given) as calls:
        hosting.serve(replace(settings, cors_origins=origins, page_calls=calls), log_level="warning", on_start=announce)
