"""Our own exports say when they were made, so that an import can tell what the GM has changed in them."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import msgpack

from hexmarch.engine.party import Party
from hexmarch.engine.prep import NamedTable
from hexmarch.engine.world import World

_STAMP = re.compile(r"line ([0-9]{1,9}) [0-9a-f]{8}")


def stamp_of(world: World, line: int) -> str:
    return _stamp(sorted(world.places().items()), line)


def table_stamp(table: NamedTable, line: int) -> str:
    return _stamp(table, line)


def roster_stamp(parties: Sequence[Party], line: int) -> str:
    packs = [[(member.name, member.pack) for member in party.members] for party in parties]
    return _stamp((packs, [(party.name, party.pool) for party in parties]), line)


def _stamp(exported: object, line: int) -> str:
    """The log's last line finds the moment. The digest tells whether it is this campaign's, and was not undone."""
    digest = blake2b(msgpack.encode(exported), digest_size=4).hexdigest()
    return f"line {line} {digest}"


def line_of(stamp: str) -> int | None:
    match = _STAMP.fullmatch(stamp)
    return int(match[1]) if match else None
