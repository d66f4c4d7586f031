"""The bytes of a network file. docs/training.md describes the formats."""

import hashlib
import struct
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from nippon.search.levels import true_ratings
from nippon.search.network.weights import FORMAT, layout, size_of

MAX_NETWORK_BYTES = 4 << 20
_MAGIC = b"nippon-network\r\n"  # the line ending shows up a transfer in text mode
_VERSIONS = (1, 2, 3)
_HEADER = struct.Struct("<16sII")  # magic, version, and the number of subnets or in format 1 the width
_SUBNET = struct.Struct("<II8s")  # width, a bit for each number of players, fingerprint
_CALIBRATION = struct.Struct("<hH")  # follows for each number of players, in thousandths
_SHIFTS = struct.Struct("<3h")  # follow from format 3 on
_CHECKSUM_SIZE = hashlib.sha256().digest_size
ANY_PLAYERS = frozenset({2, 3, 4})


class Calibration(NamedTuple):
    """For a real search, which plays better than those of training: every seat gains VP, and a lead is safer."""

    vp_per_turn_left: float = 0
    sharpness: float = 1


# With 2, 3 and 4 players, where a measurement starts from. Those that know their set leave less to the search.
ON_ANY_SET = (Calibration(0.13), Calibration(0.15), Calibration(0.105))
ON_THEIR_SET = (Calibration(0.06), Calibration(0.11), Calibration(0.065))
NO_SHIFTS = (0, 0, 0)


class Subnet(NamedTuple):
    """One set of weights. A file's first subnet serves every game that no later one is for."""

    width: int
    payload: bytes  # as `layout` says for the newest format
    players: frozenset[int] = ANY_PLAYERS
    components: str = ""  # a fingerprint, or none for any set
    calibrations: tuple[Calibration, ...] = ON_ANY_SET  # with 2, 3 and 4 players
    rating_shifts: tuple[int, ...] = NO_SHIFTS  # as `levels.rated_on_set` takes them

    def calibration(self, players: int) -> Calibration:
        return self.calibrations[players - min(ANY_PLAYERS)]


def subnet_for(subnets: Sequence[Subnet], components: str, players: Set[int]) -> Subnet:
    """The last that serves this set at all these tables."""
    serving = (
        subnet for subnet in subnets[::-1] if players <= subnet.players and subnet.components in ("", components)
    )
    return next(serving, subnets[0])


def subnets_with(subnets: Sequence[Subnet], added: Subnet) -> list[Subnet]:
    """Without those that it replaces. Weights for one set go on serving it, as they follow those for any set."""
    kept = [
        subnet for subnet in subnets if subnet.components != added.components or not subnet.players <= added.players
    ]
    return sorted([*kept, added], key=lambda subnet: bool(subnet.components))


def read_subnets(data: bytes) -> list[Subnet]:
    """Raises `ValueError` with the reason."""
    if not data.startswith(_MAGIC) or not _HEADER.size <= len(data) <= MAX_NETWORK_BYTES:
        raise ValueError("this is not a network file; `nippon train` writes them")
    _, version, number = _HEADER.unpack_from(data)
    if version not in _VERSIONS:
        raise ValueError(f"this version reads network formats 1 to {_VERSIONS[-1]}, not {version}")
    if hashlib.sha256(data[:-_CHECKSUM_SIZE]).digest() != data[-_CHECKSUM_SIZE:]:
        raise ValueError("the file is damaged or cut short: its checksum does not match")
    body = data[_HEADER.size : -_CHECKSUM_SIZE]
    try:
        if version == 1:
            return [Subnet(number, _from_format_1(body, number))]
        return list(_subnets(body, number, version))
    except (ValueError, struct.error) as error:
        raise ValueError(f"this network does not fit its format: {error}") from None


def write_subnets(subnets: Sequence[Subnet]) -> bytes:
    body = _HEADER.pack(_MAGIC, _VERSIONS[-1], len(subnets))
    for subnet in subnets:
        players = sum(1 << count for count in subnet.players)
        body += _SUBNET.pack(subnet.width, players, subnet.components.encode())
        for calibration in subnet.calibrations:
            body += _CALIBRATION.pack(*(round(1000 * number) for number in calibration))
        body += _SHIFTS.pack(*subnet.rating_shifts) + subnet.payload
    return body + hashlib.sha256(body).digest()


def fingerprint_of(data: bytes) -> str:
    return data[-_CHECKSUM_SIZE:].hex()[:8]


def _subnets(body: bytes, count: int, version: int) -> Iterator[Subnet]:
    start = 0
    for _ in range(count):
        width, bits, components = _SUBNET.unpack_from(body, start)
        start += _SUBNET.size
        numbers = _CALIBRATION.iter_unpack(body[start : (start := start + len(ANY_PLAYERS) * _CALIBRATION.size)])
        calibrations = tuple(Calibration(vp / 1000, sharpness / 1000) for vp, sharpness in numbers)
        shifts = NO_SHIFTS
        if version > 2:
            shifts, start = _SHIFTS.unpack_from(body, start), start + _SHIFTS.size
        if any(low >= high for low, high in pairwise(true_ratings(shifts))):
            raise ValueError("its shifts put the ratings out of their order")
        payload = body[start : (start := start + _payload_size(width, 2))]
        players = frozenset(each for each in ANY_PLAYERS if bits >> each & 1)
        yield Subnet(width, payload, players, components.rstrip(b"\0").decode("ascii"), calibrations, shifts)
    if not count or start != len(body):
        raise ValueError(f"its {count} subnets must have {start} bytes, not {len(body)}")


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
