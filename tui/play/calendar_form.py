"""Setting the calendar up: from a ready-made one, or from nothing."""

from functools import partial

from hexmarch.engine.calendar_words import NONE, READY_MADE, CalendarWords, calendar_in_words
from tui.dialogs.choices import Choice
from tui.dialogs.form import Field, Form, Values
from tui.play.part import Part

_FOLLOWS = {"off": "is left to you", "on": "follows the months' seasons"}


class CalendarForm(Part):
    def open(self) -> None:
        position = self.view.position
        calendar = position.world.calendar
        ours = calendar_in_words(calendar, position.party.day)
        choices = [
            Choice("Start from Earth's", partial(self._start_from, "earth"), "January to December"),
            Choice("Start from a simple one", partial(self._start_from, "simple"), "12 months of 28 days"),
        ]
        if calendar:
            choices.insert(0, Choice("Change it", partial(self._edit, ours, ()), ours.today))
            choices.append(Choice("Do without one", partial(self.runner.run, f"calendar {NONE}")))
        else:
            choices.append(Choice("Type in your own", partial(self._edit, ours, ())))
        self.ui.ask("The calendar", choices)

    def _start_from(self, name: str) -> None:
        words, today = READY_MADE[name], self.view.position.party.day
        self._edit(words._replace(moons=f"{words.moons} full on day {today}"), (f"calendar {name}",))

    def _edit(self, words: CalendarWords, first: tuple[str, ...]) -> None:
        """`first` are the commands that bring the calendar to what the form opens with."""
        follows = "on" if self.view.position.world.calendar.turns_the_deck else "off"

        def save(values: Values) -> None:
            # A line break is as good as a comma.
            typed = CalendarWords(*(", ".join(values[part].splitlines()) for part in CalendarWords._fields))
            commands = [*first]
            for part, before, after in zip(("months", "weekdays", "moons"), words, typed, strict=False):
                if after != before:
                    commands.append(f"{part} {after or NONE}")
            if typed.today != words.today and typed.today:
                commands.append(f"today {typed.today}")
            if values["seasons"] != ("off" if first else follows):
                commands.append(f"seasons {values['seasons']}")
            if commands:
                self.runner.commit(*commands)
                self.view.news = self.view.news[-1:]

        fields = [
            Field("today", "Today is", words.today, hint="as in 12 Thaw 300"),
            Field("months", "Months and days", words.months, hint="as in Thaw 30 spring, Sowing 31", prose=True),
            Field("weekdays", "Weekdays", words.weekdays, hint="with commas between them"),
            Field("moons", "Moons", words.moons, hint="as in Moon 28 full on day 15"),
            Field("seasons", "The weather deck", follows, _FOLLOWS),
        ]
        self.ui.open(Form("The calendar", fields, save))
