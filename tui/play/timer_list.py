"""The list of timers, and the forms that set and change one."""

from collections.abc import Callable
from functools import partial

from hexmarch.engine.commands.words import quote
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.timers import Timer
from hexmarch.engine.views.coming import all_timers, time_left, when_in_full
from tui.dialogs.choices import Choice
from tui.dialogs.form import Field, Form, Values
from tui.play.calendar_form import CalendarForm
from tui.play.part import Part

_WHAT = Field("text", "What happens", hint="for your eyes, until you tell it")


class TimerList(Part):
    def open(self) -> None:
        position = self.view.position
        today, calendar = position.party.day, position.world.calendar
        if position.procedure.turns_in_a_day(position):
            wait = Field("when", "In", hint="as in 3 turns, or 2 days")
        else:
            wait = Field("when", "In", hint="as in 2 days")
        date = calendar.date_in_words(today + 7)
        day = Field("when", "On", hint=f"as in day {today + 7}, or {date}" if date else f"as in day {today + 7}")
        period = Field("when", "Every", hint="as in 7 days")
        new = [
            ("New timer", "for this party: a fever, a torch", wait, self._timer),
            ("New event on a day", "for whoever gets to that day first", day, "on {}".format),
            ("New event that recurs", "a market, a patrol", period, self._every),
        ]
        choices = [Choice(title, partial(self._add, title, when, start), about) for title, about, when, start in new]
        set_up = CalendarForm(self.campaign, self.view, self.ui, self.runner).open
        choices.append(Choice("Calendar", set_up, calendar.date_in_words(today) or "months, weekdays and moons"))
        choices += [
            Choice(timer.text, partial(self._ask, timer), self._briefly(timer), when_in_full(position, timer))
            for timer in all_timers(position)
        ]
        self.ui.ask("Timers and the calendar", choices)

    def _briefly(self, timer: Timer) -> str:
        position = self.view.position
        if timer.day < position.party.day:
            return f"day {timer.day}"
        return f"in {time_left(position, timer)}{', and again' if timer.every else ''}"

    def _timer(self, wait: str) -> str:
        position = self.view.position
        if wait.isdecimal() and position.procedure.turns_in_a_day(position):
            raise NotUnderstood(f"Say which: {wait} turns, or {wait} days.")
        return f"timer {_in_days(wait)}"

    def _every(self, wait: str) -> str:
        return f"every {_in_days(wait)}"

    def _add(self, title: str, when: Field, start: Callable[[str], str]) -> None:
        def save(values: Values) -> None:
            _check_filled(values)
            self.runner.commit(f"{start(values['when'])} {_quoted(values['text'])}")

        self.ui.open(Form(title, [_WHAT, when], save, verb="Set it"))

    def _ask(self, timer: Timer) -> None:
        choices = [
            Choice("Change it", partial(self._change, timer), "its words or its time"),
            Choice("Have it fall due now", partial(self.runner.run, f"end-timer {timer.number}")),
            Choice("Cancel it", partial(self.runner.run, f"cancel-timer {timer.number}"), "the players never know"),
        ]
        self.ui.ask(timer.text, choices)

    def _change(self, timer: Timer) -> None:
        when = time_left(self.view.position, timer) if timer.turn else f"day {timer.day}"

        def save(values: Values) -> None:
            _check_filled(values)
            commands = []
            if values["text"] != timer.text:
                commands.append(f"reword-timer {timer.number} {_quoted(values['text'])}")
            if values["when"] != when:
                commands.append(f"move-timer {timer.number} {values['when']}")
            if commands:
                self.runner.commit(*commands)

        fields = [_WHAT._replace(value=timer.text), Field("when", "Falls due", when, hint="as in day 9, or 3 days")]
        self.ui.open(Form("Change a timer", fields, save))


def _in_days(wait: str) -> str:
    return f"{wait} days" if wait.isdecimal() else wait


def _quoted(text: str) -> str:
    """Even a single word, which could be the name of a month."""
    return f'"{text}"' if quote(text) == text else quote(text)


def _check_filled(values: Values) -> None:
    if not values["text"]:
        raise NotUnderstood("Say what happens.")
    if not values["when"]:
        raise NotUnderstood("Say when it falls due.")
