"""The bytes of a network file. docs/training.md describes both formats."""

import hashlib
import struct
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from nippon.search.network.weights import FORMAT, layout, size_of

MAX_NETWORK_BYTES = 4 << 20
_MAGIC = b"nippon-network\r\n"  # the line ending shows up a transfer in text mode
_VERSIONS = (1, 2)
_HEADER = struct.Struct("<16sII")  # magic, version, and the number of parts or in format 1 the width
_PART = struct.Struct("<II8s")  # width, a bit for each number of players, fingerprint
_ALLOWANCE = struct.Struct("<hH")  # follows for each number of players, in thousandths
_CHECKSUM_SIZE = hashlib.sha256().digest_size
ANY_PLAYERS = frozenset({2, 3, 4})


class Allowance(NamedTuple):
    """For a real search, which plays better than those of training: every seat gains VP, and a lead is safer."""

    vp_per_turn_left: float = 0
    sharpness: float = 1


# With 2, 3 and 4 players, for weights that were not measured. Those that know their set leave less to the search.
ON_ANY_SET = (Allowance(0.13), Allowance(0.15), Allowance(0.105))
ON_THEIR_SET = (Allowance(0.09), Allowance(0.11), Allowance(0.065))


class Part(NamedTuple):
    """One set of weights. A file's first part serves every game that no later one is for."""

    width: int
    payload: bytes  # as `layout` says for the newest format
    players: frozenset[int] = ANY_PLAYERS
    components: str = ""  # a fingerprint, or none for any set
    allowances: tuple[Allowance, ...] = ON_ANY_SET  # with 2, 3 and 4 players

    def allowance(self, players: int) -> Allowance:
        return self.allowances[players - min(ANY_PLAYERS)]


def part_for(parts: Sequence[Part], components: str, players: Set[int]) -> Part:
    """The last that serves this set at all these tables."""
    serving = (part for part in parts[::-1] if players <= part.players and part.components in ("", components))
    return next(serving, parts[0])


def parts_with(parts: Sequence[Part], added: Part) -> list[Part]:
    """Without those that it replaces. Weights for one set go on serving it, as they follow those for any set."""
    kept = [part for part in parts if part.components != added.components or not part.players <= added.players]
    return sorted([*kept, added], key=lambda part: bool(part.components))


def read_parts(data: bytes) -> list[Part]:
    """Raises `ValueError` with the reason."""
    if not data.startswith(_MAGIC) or not _HEADER.size <= len(data) <= MAX_NETWORK_BYTES:
        raise ValueError("this is not a network file; `nippon train` writes them")
    _, version, number = _HEADER.unpack_from(data)
    if version not in _VERSIONS:
        raise ValueError(f"this version reads network formats 1 and 2, not {version}")
    if hashlib.sha256(data[:-_CHECKSUM_SIZE]).digest() != data[-_CHECKSUM_SIZE:]:
        raise ValueError("the file is damaged or cut short: its checksum does not match")
    body = data[_HEADER.size : -_CHECKSUM_SIZE]
    try:
        return [Part(number, _from_format_1(body, number))] if version == 1 else list(_parts(body, number))
    except (ValueError, struct.error) as error:
        raise ValueError(f"this network does not fit its format: {error}") from None


def write_parts(parts: Sequence[Part]) -> bytes:
    body = _HEADER.pack(_MAGIC, _VERSIONS[-1], len(parts))
    for part in parts:
        players = sum(1 << count for count in part.players)
        body += _PART.pack(part.width, players, part.components.encode())
        for allowance in part.allowances:
            body += _ALLOWANCE.pack(*(round(1000 * number) for number in allowance))
        body += part.payload
    return body + hashlib.sha256(body).digest()


def fingerprint_of(data: bytes) -> str:
    return data[-_CHECKSUM_SIZE:].hex()[:8]


def _parts(body: bytes, count: int) -> Iterator[Part]:
    start = 0
    for _ in range(count):
        width, bits, components = _PART.unpack_from(body, start)
        start += _PART.size
        numbers = _ALLOWANCE.iter_unpack(body[start : (start := start + len(ANY_PLAYERS) * _ALLOWANCE.size)])
        allowances = tuple(Allowance(vp / 1000, sharpness / 1000) for vp, sharpness in numbers)
        payload = body[start : (start := start + _payload_size(width, 2))]
        players = frozenset(each for each in ANY_PLAYERS if bits >> each & 1)
        yield Part(width, payload, players, components.rstrip(b"\0").decode("ascii"), allowances)
    if not count or start != len(body):
        raise ValueError(f"its {count} parts must have {start} bytes, not {len(body)}")


def _payload_size(width: int, version: int) -> int:
    if width not in (widths := FORMAT.widths):
        raise ValueError(f"its width must be a multiple of {widths.step} up to {widths[-1]}, not {width}")
    return sum(map(size_of, layout(width, version)))


def _from_format_1(payload: bytes, width: int) -> bytes:
    """Format 2 only appends rows and arrays, and zeros there change nothing."""
    if len(payload) != (size := _payload_size(width, 1)):
        raise ValueError(f"it must have {size} bytes of weights, not {len(payload)}")
    arrays, start = {}, 0
    for array in layout(width, 1):
        arrays[array.name] = payload[start : (start := start + size_of(array))]
    sizes = {array.name: size_of(array) for array in layout(width)}
    return b"".join(arrays.get(name, b"")[:size].ljust(size, b"\0") for name, size in sizes.items())
