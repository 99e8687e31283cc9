"""Posting a recap, a message at a time, so that nothing goes twice and nothing is passed over."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.news import view_with_news
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import counted
from hexmarch.engine.views.scope import IN_PLAY, Scope
from hexmarch.web.discord import Fate, Reply, deliver
from hexmarch.web.discord import check_webhook as check_webhook
from hexmarch.web.recap import Message, build_recap
from hexmarch.web.recap import Recap as Recap
from hexmarch.web.receipts import DEAD_WEBHOOK_KEY, Receipt, mark_of, receipt_key

LONGEST_WAIT = 60  # Seconds, for each message.
_MOST_TRIES = 6
_LOCK = ".posting"


def recap_maker(
    campaign: Campaign, scope: Scope = IN_PLAY, *, with_log: bool = False, again: bool = False
) -> Callable[[], Recap]:
    """The campaign is read at once. What is returned draws the map, which is slow, and can be called in any thread."""
    view = view_with_news(campaign, scope, again=again)
    return partial(build_recap, view, campaign.receipt(receipt_key(view.party_name)), with_log=with_log, again=again)


def send(recap: Recap, webhook: str, campaign: Campaign, report: Callable[[str], None], cancel: Event) -> None:
    """Blocks until all is posted, or refuses with how far it got. `report` is told of each message and each wait.

    The receipt is kept through a connection of its own, so play can go on in another thread.
    """
    check_webhook(webhook)
    with closing(campaign.reopened()) as own, _alone(campaign.folder / _LOCK):
        _check_alive(webhook, own, again=recap.again)
        if own.receipt(recap.receipt_key) != recap.built_on:
            raise Impossible("Another post was made after this one was drawn up, so it was not sent. Post again.")
        post = _Post(
            webhook, recap.receipt, lambda receipt: own.keep_receipt(recap.receipt_key, str(receipt)), report, cancel
        )
        for done, message in enumerate(recap.messages):
            report(f"Posting message {done + 1} of {len(recap.messages)}.")
            reply = post.patiently(message)
            if reply.fate is Fate.WEBHOOK_GONE:
                own.keep_receipt(DEAD_WEBHOOK_KEY, mark_of(webhook))
            if reply.fate is not Fate.POSTED:
                raise Impossible(f"{reply.why} {_how_far(reply.fate, done, len(recap.messages))}")


def _check_alive(webhook: str, campaign: Campaign, *, again: bool) -> None:
    if campaign.receipt(DEAD_WEBHOOK_KEY) != mark_of(webhook):
        return
    if not again:
        raise Impossible("Discord has said that this webhook is gone (404). Make a new one in the channel's settings.")
    campaign.keep_receipt(DEAD_WEBHOOK_KEY, "")


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """SQLite's lock holds between windows on every platform, and goes with a program that crashes."""
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise Impossible(f"Nothing was posted, because {path.parent} cannot be written. Make it writable.") from error
    with closing(lock):
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            raise Impossible("Another post of this campaign is under way. Wait for it to finish.") from error
        yield


class _Post:
    def __init__(
        self,
        webhook: str,
        receipt: Receipt,
        keep: Callable[[Receipt], None],
        report: Callable[[str], None],
        cancel: Event,
    ) -> None:
        self._webhook, self._receipt, self._keep, self._report, self._cancel = webhook, receipt, keep, report, cancel

    def patiently(self, message: Message) -> Reply:
        """Only a 429 is tried again: it alone is sure not to have been posted, and says when to come back."""
        waited = 0.0
        for tries in range(1, _MOST_TRIES + 1):
            if self._cancel.is_set():
                return Reply(Fate.NOT_POSTED, "Cancelled.")
            if (reply := self._once(message)).fate is not Fate.MUST_WAIT:
                return reply
            waited += reply.wait
            if waited > LONGEST_WAIT or tries == _MOST_TRIES:
                break
            self._report(f"Discord asks for a wait of {_seconds(reply.wait)}.")
            self._cancel.wait(reply.wait)
        limit = f"Hexmarch waits at most {_seconds(LONGEST_WAIT)} and {_MOST_TRIES - 1} times"
        return Reply(Fate.NOT_POSTED, f"Discord asks for a wait of {_seconds(reply.wait)} (429), and {limit}.")

    def _once(self, message: Message) -> Reply:
        going = replace(self._receipt, in_doubt=self._receipt.in_doubt.plus(message.marks))
        self._keep(going)
        reply = deliver(message, self._webhook, self._cancel)
        if reply.fate is Fate.POSTED:
            self._receipt = going.settled()
        if reply.fate is not Fate.IN_DOUBT:
            self._keep(self._receipt)
        return reply


def _seconds(seconds: float) -> str:
    return counted(round(seconds, 1), "second")


def _how_far(fate: Fate, done: int, total: int) -> str:
    if fate is Fate.IN_DOUBT:
        return (
            f"Message {done + 1} of {total} may have been posted, so the next post leaves it out."
            " If it is not in the channel, use: hexmarch post DIR --again"
        )
    if done:
        return f"{done} of {total} messages went; the next post with the full log sends the rest."
    return "Nothing was posted."
