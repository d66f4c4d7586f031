"""Hosts and ports, as clients and servers write them."""

import ipaddress
import re


def address(host: str, port: int) -> str:
    host = host.strip("[]")
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def host_name(place: str) -> str:
    """The host of `HOST` or `HOST:PORT`, in lower case and without brackets."""
    with_port = re.fullmatch(r"(\[.*\]|[^:]*):[0-9]*", place)
    return (with_port[1] if with_port else place).lower().strip("[]").removesuffix(".")


def is_loopback(place: str) -> bool:
    try:
        return ipaddress.ip_address(host_name(place)).is_loopback
    except ValueError:
        return host_name(place) == "localhost"
