"""`hexmarch bridge`, and where the key is and is not."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from config import folders
from hexmarch.roll20.bridge.pairing import read_pairing
from hexmarch.roll20.bridge.protocol import MOST_MARKUP, MOST_MESSAGES, VERSION
from tests.cli.shell import hexmarch
from tui.crash import report

ROOT = Path(__file__).parents[2]


def paired():
    return read_pairing(folders.bridge_folder())


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_writes_an_extension_for_roll20_alone_and_shows_three_steps(tmp_path):
    ran = hexmarch("bridge", "-o", tmp_path / "ours")
    assert re.findall(r"(?m)^\d", ran.out) == ["1", "2", "3"]
    assert str(tmp_path / "ours") in ran.out
    assert "unofficial" in ran.out
    manifest = json.loads((tmp_path / "ours/manifest.json").read_bytes())
    [script] = manifest["content_scripts"]
    assert (manifest["permissions"], manifest["host_permissions"]) == (["storage"], ["http://127.0.0.1/*"])
    assert all(match.startswith("https://app.roll20.net/editor") for match in script["matches"])
    assert not {"web_accessible_resources", "externally_connectable"} & set(manifest)
    assert read_pairing(tmp_path / "ours") == paired()
    assert folders.bridge_is_on()


def test_both_ends_have_the_same_numbers():
    hexmarch("bridge")
    scripts = "".join(path.read_text(encoding="utf-8") for path in folders.extension_folder().glob("*.js"))
    for name, value in {"VERSION": VERSION, "MOST_MARKUP": MOST_MARKUP, "MOST_MESSAGES": MOST_MESSAGES}.items():
        assert f"const {name} = {value};" in scripts


@pytest.mark.skipif(os.name != "posix", reason="Elsewhere the user's own folder keeps others out")
def test_its_files_are_private():
    hexmarch("bridge")
    for folder in (folders.bridge_folder(), folders.extension_folder()):
        assert [path for path in [folder, *folder.iterdir()] if path.stat().st_mode & 0o077] == []


def test_running_it_again_changes_nothing_even_after_turning_it_off(tmp_path):
    hexmarch("bridge", "-o", tmp_path)
    before = files_in(tmp_path)
    assert hexmarch("bridge", "--off").code == 0
    assert not folders.bridge_is_on()
    assert "goes on working" in hexmarch("bridge").out
    assert files_in(tmp_path) == before
    assert folders.bridge_is_on()


def test_an_extension_of_another_version_is_replaced_and_keeps_its_key():
    hexmarch("bridge")
    before = files_in(folders.extension_folder())
    (folders.extension_folder() / "tab.js").write_bytes(b"older")
    assert "reload it, and then" in hexmarch("bridge").out
    assert files_in(folders.extension_folder()) == before


def test_the_key_and_the_port_change_only_when_asked():
    hexmarch("bridge", "--port", 2345)
    first = paired()
    hexmarch("bridge", "--new-key")
    second = paired()
    hexmarch("bridge", "--new-port")
    assert first.key != second.key == paired().key
    assert first.port == second.port == 2345 != paired().port
    assert read_pairing(folders.extension_folder()) == paired()


def test_a_damaged_set_up_is_mended():
    hexmarch("bridge")
    (folders.bridge_folder() / "pairing.json").write_bytes(b'{"port": 1}')
    assert "cannot be read" in hexmarch("bridge", "--test").refusal
    assert hexmarch("bridge").code == 0
    assert read_pairing(folders.extension_folder()) == paired() is not None


@pytest.mark.parametrize(
    ("file", "folder", "cause"),
    [("manifest.json", "", "other files"), ("campaign.toml", "inner", "campaign"), ("plain", "plain", "cannot be")],
)
def test_a_folder_that_is_not_its_own_is_refused(tmp_path, file, folder, cause):
    (tmp_path / file).write_bytes(b"The GM's")
    assert cause in hexmarch("bridge", "-o", tmp_path / folder).refusal
    assert files_in(tmp_path) == {tmp_path / file: b"The GM's"}
    assert not folders.bridge_is_on()


@pytest.mark.parametrize("options", ["--off --test", "--off --new-key", "--port 80", "--port 2345 --new-port"])
def test_options_that_clash_are_refused(options):
    assert "--" in hexmarch("bridge", *options.split()).refusal
    assert not folders.bridge_is_on()


def test_the_self_test_names_the_steps_that_need_no_tab(start_bridge, pairing):
    with socket.create_server(("127.0.0.1", pairing.port)):
        assert 'listens on its port". Another program' in hexmarch("bridge", "--test").refusal
    start_bridge()
    assert 'listens on its port". Another Hexmarch window' in hexmarch("bridge", "--test").refusal
    (Path(pairing.folder) / "pairing.json").unlink()
    assert 'is written". The extension in' in hexmarch("bridge", "--test").refusal
    hexmarch("bridge", "--off")
    assert "turned off" in hexmarch("bridge", "--test").refusal


def test_the_key_is_in_no_output_campaign_export_or_report(tmp_path):
    said = hexmarch("bridge").out
    key, samples = paired().key, ROOT / "config/samples/verdigras"
    for command in (
        ["new", tmp_path / "vale", "--rules", "verdigras", "--map", samples / "map.csv"],
        ["export", tmp_path / "vale", "log", "--gm", "-o", tmp_path / "log.html"],
        ["status", tmp_path / "vale", "--json"],
        ["settings"],
    ):
        ran = hexmarch(*command)
        assert ran.code == 0, ran.err
        said += ran.out + ran.err
    said += report(ValueError(f"{paired()} {key}"))
    assert key not in said + repr(paired())
    files = files_in(tmp_path) | files_in(Path(os.environ["HEXMARCH_HOME"]))
    holders = {path.parent for path, data in files.items() if key.encode() in data}
    assert holders == {folders.bridge_folder(), folders.extension_folder()}


@pytest.mark.parametrize("was_set_up", [False, True])
def test_none_of_it_is_imported_in_play_unless_it_is_on(tmp_path, was_set_up):
    if was_set_up:
        hexmarch("bridge")
        hexmarch("bridge", "--off")
    script = """
import pathlib, sys
from tests.app.gm import in_app
from tui import clipboard
clipboard.copy = lambda text: True

async def play(gm):
    await gm.press("d enter O c")
    gm.screen.look_for_changes()

in_app(pathlib.Path(sys.argv[1]), play)
print([name for name in sys.modules if "bridge" in name or name.startswith("selectolax")])
"""
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert ran.stdout == "[]\n", ran.stderr
