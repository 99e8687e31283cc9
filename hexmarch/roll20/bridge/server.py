"""The server on 127.0.0.1, and its guards. Only a request that passes them all reaches the exchange."""

import asyncio
import hmac
import io
import re
import time
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException, parse_headers

import msgspec

from hexmarch.roll20.bridge.exchange import Exchange
from hexmarch.roll20.bridge.news import Outage
from hexmarch.roll20.bridge.pairing import LOOPBACK, Pairing
from hexmarch.roll20.bridge.protocol import VERSION, TabReply, TabRequest

SIGNATURE = "Hexmarch-Signature"
MOST_HEAD_BYTES = 8192
MOST_BODY_BYTES = 2_000_000
MOST_STRANGERS = 32
SECONDS_TO_ASK = 5.0
BURST, EACH_SECOND = 500, 50
"""The rate limit, in which a request and each message in it count as one."""

_EXTENSION = re.compile(r"chrome-extension://[a-p]{32}")
_LENGTH = re.compile(r"[0-9]{1,12}")


class _TurnedAway(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class _Allowance:
    def __init__(self) -> None:
        self._left, self._at = float(BURST), time.monotonic()

    def spend(self, amount: int) -> None:
        now = time.monotonic()
        self._left, self._at = min(BURST, self._left + (now - self._at) * EACH_SECOND), now
        if amount > self._left:
            raise _TurnedAway(HTTPStatus.TOO_MANY_REQUESTS)
        self._left -= amount


class Server:
    def __init__(self, pairing: Pairing, exchange: Exchange) -> None:
        self.pairing, self._exchange = pairing, exchange
        self._allowance = _Allowance()
        self._callers: set[asyncio.Task[None]] = set()
        self._strangers: list[asyncio.StreamWriter] = []
        """The connections that have yet to prove the key, the oldest first."""

    async def listen(self) -> None:
        self._socket = await asyncio.start_server(self._greet, LOOPBACK, self.pairing.port, limit=MOST_HEAD_BYTES)

    def close(self) -> None:
        self._socket.close()
        for caller in self._callers:
            caller.cancel()

    def _greet(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._strangers.append(writer)
        if len(self._strangers) > MOST_STRANGERS:
            self._strangers.pop(0).transport.abort()  # Refusing the newest would let idlers keep the tab out.
        caller = asyncio.create_task(self._serve(reader, writer))
        self._callers.add(caller)
        caller.add_done_callback(lambda _: self._part(caller, writer))

    def _part(self, caller: asyncio.Task[None], writer: asyncio.StreamWriter) -> None:
        self._callers.discard(caller)
        writer.close()
        if not caller.cancelled():
            caller.result()  # A fault of ours goes to the loop's handler.

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(SECONDS_TO_ASK):
                request, signature = await self._read(reader)
        except _TurnedAway as refusal:
            writer.write(_response(refusal.status))
            return
        except (OSError, EOFError):  # It was too slow, or it hung up.
            return
        finally:
            if writer in self._strangers:
                self._strangers.remove(writer)
        if reply := await self._answer_unless_hung_up(request, reader):
            body = msgspec.json.encode(reply)
            writer.write(_response(HTTPStatus.OK, body, self.pairing.sign(signature.encode() + body)))

    async def _answer_unless_hung_up(self, request: TabRequest, reader: asyncio.StreamReader) -> TabReply | None:
        answer = asyncio.create_task(self._exchange.answer(request))
        hang_up = asyncio.create_task(_hang_up(reader))
        try:
            await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
            return answer.result() if answer.done() else None
        finally:
            answer.cancel()
            hang_up.cancel()

    async def _read(self, reader: asyncio.StreamReader) -> tuple[TabRequest, str]:
        try:
            first_line, _, rest = (await reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
            headers = parse_headers(io.BytesIO(rest))
        except (asyncio.LimitOverrunError, HTTPException):
            raise _TurnedAway(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE) from None
        if _only(headers, "Host") != f"{LOOPBACK}:{self.pairing.port}" or not _EXTENSION.fullmatch(
            _only(headers, "Origin")
        ):
            raise _TurnedAway(HTTPStatus.FORBIDDEN)
        if not first_line.startswith(b"POST "):
            raise _TurnedAway(HTTPStatus.METHOD_NOT_ALLOWED)
        body = await reader.readexactly(_length(headers))
        signature = self.pairing.sign(body)
        if not hmac.compare_digest(_only(headers, SIGNATURE).encode(errors="replace"), signature.encode()):
            self._exchange.turned_away(Outage.WRONG_KEY)
            raise _TurnedAway(HTTPStatus.UNAUTHORIZED)
        if not first_line.startswith(f"POST /{VERSION} ".encode()):
            self._exchange.turned_away(Outage.OLD_EXTENSION)
            raise _TurnedAway(HTTPStatus.UPGRADE_REQUIRED)
        return self._decode(body), signature

    def _decode(self, body: bytes) -> TabRequest:
        self._allowance.spend(1)
        try:
            request = msgspec.json.decode(body, type=TabRequest)
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise _TurnedAway(HTTPStatus.BAD_REQUEST) from None
        self._allowance.spend(len(request.sightings))
        return request


async def _hang_up(reader: asyncio.StreamReader) -> None:
    """A browser sends nothing after its request, so whatever happens next is the end."""
    try:
        await reader.read(1)
    except OSError:
        return


def _only(headers: Message, name: str) -> str:
    values = headers.get_all(name, [])
    return str(values[0]) if len(values) == 1 else ""


def _length(headers: Message) -> int:
    length = _only(headers, "Content-Length")
    if not _LENGTH.fullmatch(length):
        raise _TurnedAway(HTTPStatus.LENGTH_REQUIRED)
    if int(length) > MOST_BODY_BYTES:
        raise _TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return int(length)


def _response(status: HTTPStatus, body: bytes = b"", signature: str = "") -> bytes:
    head = [f"HTTP/1.1 {status.value} {status.phrase}", "Connection: close", f"Content-Length: {len(body)}"]
    if body:
        head += ["Content-Type: application/json", f"{SIGNATURE}: {signature}"]
    return "\r\n".join([*head, "", ""]).encode() + body
