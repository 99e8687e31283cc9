"""Events, states and log lines as the bytes that the journal keeps (MessagePack)."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Union

from msgspec import Struct, msgpack
from msgspec.structs import replace

from hexmarch.engine.events import campaign, journey, parties, prep, roster, time, world
from hexmarch.engine.events.event import Event
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.log import Line
from hexmarch.engine.own_rules import NO_OWN_RULES
from hexmarch.engine.state import State

EVENTS = [
    kind
    for module in (campaign, journey, parties, prep, roster, time, world)
    for kind in Event.__subclasses__()
    if kind.__module__ == module.__name__
]


class SavedLine(NamedTuple):
    """A log line, and what later steps have made of it."""

    line: Line
    mends: tuple[tuple[int, str | None], ...] = ()

    def at(self, step: int) -> Line:
        made = [text for mended, text in self.mends if mended <= step]
        return self.line.mended(made[-1]) if made else self.line


_encode = msgpack.Encoder().encode
encode_line = _encode
decode_line = msgpack.Decoder(SavedLine).decode


class Codec:
    def __init__(self, progress_type: type[Struct]) -> None:
        # Which game's progress the two generic types hold is only known at run time.
        progressed: Any = Progressed
        state: Any = State
        listed: Any = list
        one_of: Any = Union
        kinds = [progressed[progress_type] if kind is Progressed else kind for kind in EVENTS]
        self._events: msgpack.Decoder[list[Event]] = msgpack.Decoder(listed[one_of[tuple(kinds)]])
        self._state: msgpack.Decoder[State] = msgpack.Decoder(state[progress_type])

    def encode_events(self, events: Sequence[Event]) -> bytes:
        return pack(events)

    def decode_events(self, data: bytes) -> list[Event]:
        return self._events.decode(zlib.decompress(data))

    def encode_state(self, state: State) -> bytes:
        """Without the imported map and the campaign's own rules, which are in the entries that made them."""
        return pack(replace(state.with_world(imported={}, said={}), own=NO_OWN_RULES))

    def decode_state(self, data: bytes) -> State:
        return self._state.decode(zlib.decompress(data))


def pack(value: object) -> bytes:
    return zlib.compress(_encode(value), level=1)


def unpack(data: bytes) -> Any:
    """As plain lists and dicts."""
    return msgpack.decode(zlib.decompress(data))
