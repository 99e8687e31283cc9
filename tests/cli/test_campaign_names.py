"""A campaign's name in place of its folder."""

import pytest

from config.folders import campaigns_folder, data_folder
from hexmarch.campaign.folder import create_campaign
from hexmarch.campaign.recent import remember
from tests.memory_game import begun
from tui.cli.main import run


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.mark.parametrize("name", ["Kraal", "the kraal marches"])
@pytest.mark.parametrize("words", ["rules", "status", "do note:x", "route 0103", "export chat"])
def test_a_subcommand_finds_a_campaign_by_its_name_or_its_folders(name, words):
    create_campaign(campaigns_folder() / "Kraal", "The Kraal Marches", begun())
    subcommand, *rest = words.split()
    assert run([subcommand, name, *(word.replace(":", " ") for word in rest)]) == 0


def test_a_folder_that_is_here_comes_before_a_name(tmp_path):
    for folder in (campaigns_folder() / "Kraal", tmp_path / "here" / "Kraal"):
        create_campaign(folder, "Kraal", begun())
    run(["rules", "Kraal"])
    assert (tmp_path / "here/Kraal/rules.toml").exists()
    assert not (campaigns_folder() / "Kraal/rules.toml").exists()


def test_a_name_that_two_campaigns_have_is_refused(tmp_path, capsys):
    for folder in (campaigns_folder() / "one", tmp_path / "two"):
        create_campaign(folder, "Kraal", begun())
    remember(tmp_path / "two", data_folder())
    assert run(["rules", "Kraal"]) == 2
    assert "Give the folder that you mean" in capsys.readouterr().err
