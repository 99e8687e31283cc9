"""The self-test, through the real extension."""

from config import folders
from hexmarch.roll20.bridge import outbox, self_test
from hexmarch.roll20.bridge.self_test import TrialStep
from tests.cli.shell import hexmarch


def test_on_the_command_line_it_whispers_a_roll_and_reads_it_back(tab):
    ran = hexmarch("bridge", "--test")
    assert (ran.code, ran.out.count("  ok  ")) == (0, len(TrialStep)), ran
    assert "came back as 4" in ran.out
    assert [text.split()[0] for text in tab.typed] == ["/gmroll"]
    tab.page.run("table.roll = (by, text) => table.post(by, 'rollresult', `<p class=novel>${text}</p>`)")
    assert TrialStep.READ.value in hexmarch("bridge", "--test").refusal
    assert "novel" in (folders.data_folder() / "reports/unread-message.txt").read_text(encoding="utf-8")


def test_it_names_the_step_that_fails_in_the_tab(heard, tab, monkeypatch):
    def failed():
        return self_test.self_test(folders.bridge_folder(), heard.bridge).failed

    heard.is_up()
    with monkeypatch.context() as hurried:
        hurried.setattr(outbox, "SECONDS_TO_SHOW", 0.2)
        tab.page.run("table.held = []")
        assert failed() is TrialStep.SHOWN
        tab.page.until("table.held.length")
    tab.table("release")
    tab.page.run("document.querySelector('#textchat-input').remove()")
    assert failed() is TrialStep.TYPED
    tab.page.close()
    monkeypatch.setattr(self_test, "SECONDS_FOR_A_TAB", 0)
    heard.has_lost_the_tab()
    assert failed() is TrialStep.TAB
    assert heard.messages == []
