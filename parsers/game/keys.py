"""What identifies a hand. Stored keys depend on all of this, so it can never change."""

from collections.abc import Iterable
from hashlib import blake2b

from parsers.game.hand import Seat


def hand_key(site: str, hand_id: str, seats: Iterable[Seat], named: bool) -> int:
    """Site, id, seats and stacks. Only ASCII counts, so that the file's encoding cannot matter."""
    each = sorted([f"{number}:{stack}:{name if named else ''}" for number, name, stack in seats])
    return digest(f"{site}|{hand_id}|{'|'.join(each)}".encode("ascii", "ignore").replace(b"?", b""))


def digest(data: bytes) -> int:
    """A stable 63-bit hash."""
    return int.from_bytes(blake2b(data, digest_size=8).digest()) >> 1
