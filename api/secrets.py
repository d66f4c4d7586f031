"""Tokens, keys and certificates, checked when they are read: gRPC would only fail later, and not say why."""

import base64
import os
import re
import ssl

from nippon.common.text import read_file
from nippon.engine import NipponError

StrPath = str | os.PathLike[str]

# How a certificate names its key's kind: RSA, P-256 and P-384. gRPC's TLS signs with others, but never accepts them.
_KEY_KINDS = tuple(map(bytes.fromhex, ("06092a864886f70d010101", "06082a8648ce3d030107", "06052b81040022")))


def check_token(token: str) -> str:
    """The token without the space around it. No message repeats it."""
    if not re.fullmatch(r"[!-~]{1,4096}", token := token.strip()):
        raise NipponError("a token must be one word of 1 to 4096 printable ASCII characters")
    return token


def read_token(path: StrPath) -> str:
    text = read_file(path)
    try:
        return check_token(text)
    except NipponError as error:
        raise NipponError(f"{path}: {error}") from None


def read_certificates(path: StrPath) -> bytes:
    pem = read_file(path).encode("ascii", errors="ignore")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem.decode())
    except (ssl.SSLError, ValueError):
        raise NipponError(f"{path}: expected certificates in PEM format ('-----BEGIN CERTIFICATE-----')") from None
    return pem


def read_key_pair(key: StrPath, cert: StrPath) -> tuple[bytes, bytes]:
    pair = read_file(key).encode("ascii", errors="ignore"), read_certificates(cert)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        raise NipponError(f"{key}: expected the private key of {cert}, in PEM format and with no password") from None
    own = base64.b64decode(pair[1].partition(b"CERTIFICATE-----")[2].partition(b"-----")[0])
    if not any(kind in own for kind in _KEY_KINDS):
        raise NipponError(f"{cert}: gRPC can't verify this kind of key; use RSA, or ECDSA on P-256 or P-384")
    return pair
