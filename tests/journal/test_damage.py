"""A damaged journal is named, left as it is, never read as another game, and can be restored."""

import os
import sqlite3
import time
import zlib
from contextlib import closing
from random import Random

import pytest
from msgspec import msgpack

from config.rule_packs import load_rules
from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.folder import COVER, JOURNAL
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.journal import backups
from hexmarch.journal.store import Damaged, Store
from tests.cli.shell import hexmarch, status_of
from tests.memory_game import campaign_in
from tui.campaigns import open_campaign


@pytest.fixture
def journal(tmp_path):
    with closing(campaign_in(tmp_path)) as campaign:
        for command in ["tell a slip", "note a secret", "strike 2", *["food +1"] * 22, "stay 1"]:
            campaign.do(command)
    return tmp_path / JOURNAL


def altered(journal, statement):
    with closing(sqlite3.connect(journal)) as db, db:
        db.execute(statement)


def age(journal):
    """As if the backups had been made an hour ago."""
    for backup in backups.backups_of(journal):
        os.utime(backup, (time.time() - 3600,) * 2)


def test_no_flipped_bit_gives_a_different_game(journal):
    procedure = PROCEDURES["verdigras"]
    rules, sound, random = load_rules(procedure), journal.read_bytes(), Random(1)

    def read():
        with closing(Campaign("", journal, procedure, rules, attended=False)) as campaign:
            return campaign.position.state, campaign.log()

    game, refused = read(), 0
    # The headers of the file and its pages, and then any byte that is in use.
    headers = [*range(100, 112), *(page + at for page in range(4096, len(sound), 4096) for at in range(12))]
    for at in [*range(100), *headers, *random.sample([at for at, byte in enumerate(sound) if byte], 400)]:
        damaged = sound[:at] + bytes([sound[at] ^ 1 << random.randrange(8)]) + sound[at + 1 :]
        journal.write_bytes(damaged)
        try:
            assert read() == game, at
        except Refusal:
            refused += 1
        assert journal.read_bytes() == damaged
    assert refused > 200


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE head SET step = step - 1",
        "DELETE FROM head",
        "DELETE FROM entries WHERE step = 26",
        "DELETE FROM snapshots",
        "DELETE FROM lines WHERE number = 3",
        "UPDATE lines SET line = (SELECT line FROM lines WHERE number = 1) WHERE number = 3",
        "DROP TABLE lines",
    ],
)
def test_a_changed_or_missing_row_is_noticed(journal, statement):
    altered(journal, statement)
    with pytest.raises(Damaged), closing(open_campaign(journal.parent)) as campaign:
        campaign.log()


HARMS = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"Not a database.\n" * 999,
    "zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
    "an old line": lambda data: data.replace(b"a secret", b"a sacret"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_damage_is_named_and_kept_and_a_backup_restores_the_game(journal, harm):
    folder, sound = journal.parent, status_of(journal.parent)
    backups.back_up(journal)
    age(journal)
    damaged = HARMS[harm](journal.read_bytes())
    journal.write_bytes(damaged)
    refusal = hexmarch("do", folder, "food +1").refusal
    assert f"{journal} is damaged" in refusal
    assert "hexmarch restore" in refusal
    assert "already a campaign" in hexmarch("new", folder, "--rules", "dae").refusal
    assert (journal.read_bytes(), len(backups.backups_of(journal))) == (damaged, 1)
    assert "day 2, at 0102" in hexmarch("restore", folder).out
    assert status_of(folder) == sound
    assert [kept.read_bytes() for kept in folder.glob("journal-replaced-*")] == [damaged]
    assert hexmarch("do", folder, "undo").code == 0


def test_a_missing_journal_is_not_made_afresh_and_a_damaged_backup_is_passed_over(journal):
    folder, first = journal.parent, status_of(journal.parent)
    assert "no sound backup" in hexmarch("restore", folder).refusal
    for _ in range(2):
        hexmarch("do", folder, "stay 1")
        age(journal)
    newest = backups.backups_of(journal)[0]
    newest.write_bytes(HARMS["an old line"](newest.read_bytes()))
    journal.unlink()
    assert "missing" in hexmarch("status", folder).refusal
    assert "not a sound backup" in hexmarch("restore", folder, newest).refusal
    assert not journal.exists()
    hexmarch("restore", folder)
    assert status_of(folder) == first


def test_a_window_left_open_across_a_restore_cannot_play_into_the_old_file(journal):
    backups.back_up(journal)
    with closing(open_campaign(journal.parent, attended=True)) as window:
        if hexmarch("restore", journal.parent).code:
            pytest.skip("This system does not let an open file be replaced.")
        with pytest.raises(Impossible, match="open the campaign again"):
            window.do("food +1")


def test_backups_rotate_but_not_within_minutes_or_without_a_change(journal):
    folder = journal.parent
    hexmarch("do", folder, "day 0")
    hexmarch("do", folder, "day 0")
    assert len(backups.backups_of(journal)) == 1
    for day in range(1, 14):
        age(journal)
        hexmarch("do", folder, f"day {day}")
    kept = backups.backups_of(journal)
    assert sorted((folder / "backups").iterdir(), reverse=True) == kept
    assert len(kept) == backups.KEPT
    assert "day 12," in hexmarch("restore", folder).out
    assert "day 3," in hexmarch("restore", folder, kept[-1]).out
    age(journal)
    os.utime(journal, (0, 0))
    backups.back_up(journal)
    assert backups.backups_of(journal) == kept


def test_play_goes_on_without_a_backup_and_says_so(journal):
    (journal.parent / "backups").write_text("in the way", encoding="utf-8")
    ran = hexmarch("do", journal.parent, "day 9")
    assert (ran.code, status_of(journal.parent)["day"]) == (0, 9)
    assert "not backed up" in ran.err


def test_a_newer_journal_is_refused_by_name(journal):
    altered(journal, "PRAGMA user_version = 7")
    before = journal.read_bytes()
    assert f"{journal} is in format 7" in hexmarch("do", journal.parent, "food +1").refusal
    assert journal.read_bytes() == before


def test_an_event_that_only_a_newer_version_knows_is_refused_by_name(journal):
    with closing(Store(journal)) as store, store.transaction(write=True):
        ((*entry, _),) = store.rows("entries", "step = 26")
        store.put("entries", *entry, zlib.compress(msgpack.encode([{"type": "Teleported"}])))
    assert "newer Hexmarch" in hexmarch("status", journal.parent).refusal


@pytest.mark.parametrize(
    ("cover", "words"),
    [
        ('format = 7\nrules = "verdigras"', "format 7"),
        ('rules = "verdigras"', "format = 3"),
        ('format = 1\nrules = "dae"', 'a game of "verdigras"'),
        ('format = 1\nrules = "gurps"', "verdigras, dae"),
        (None, "Write it again"),
    ],
)
def test_a_newer_or_broken_cover_is_refused_by_name(journal, cover, words):
    path = journal.parent / COVER
    path.unlink()
    if cover:
        path.write_text(cover, encoding="utf-8")
    assert words in hexmarch("status", journal.parent).refusal


def test_an_earlier_nights_last_backup_outlives_the_rotation(journal):
    folder = journal.parent / "backups"
    folder.mkdir()
    old = [folder / f"journal-20200101-{hour}0000-000000.sqlite" for hour in (20, 21)]
    for path in (*old, *(folder / f"journal-20200108-20{minute}00-000000.sqlite" for minute in range(10, 22))):
        path.write_bytes(journal.read_bytes())
    age(journal)
    backups.back_up(journal)
    assert [path.exists() for path in old] == [False, True]
