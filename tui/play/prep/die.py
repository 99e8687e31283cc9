"""A game's own die, a face to a line."""

from functools import partial

from hexmarch.engine.rules import DieFace, GameDie
from tui.dialogs.form import Field, Values
from tui.play.prep.section import Desk, Section, whose
from tui.shortcuts import Shortcut
from widgets.listing import Item, Listed
from widgets.spans import Span


class DieFaces(Section):
    def __init__(self, desk: Desk, die: GameDie) -> None:
        super().__init__(desk)
        self._die, self.title = die, die.title.capitalize()

    @property
    def _faces(self) -> list[DieFace]:
        faces = self.desk.position.rules.faces()
        return [faces[number] for number in sorted(faces, key=int)]

    def contents(self) -> Listed:
        items = [
            Item(
                [
                    Span(str(number), "cool"),
                    Span(face.name),
                    *(Span(self._die.word_for(face, key), "faint") for key in self._die.choices),
                    whose(face.source),
                ],
                [[Span(f"{face.name}:", "strong"), Span(face.text or "it has no text.")]],
            )
            for number, face in enumerate(self._faces, 1)
        ]
        headings = ["Face", "Name", *map(str.capitalize, self._die.choices), "Whose"]
        return Listed([[Span(f"The {self._die.title} is a d{len(items)}.")]], headings, items)

    def shortcuts(self) -> list[Shortcut]:
        sides = len(self._faces)
        shortcuts = [Shortcut("enter", "Edit", self._edit), Shortcut("a n", "Add a face", self._add)]
        if sides > 1 and self.index == sides - 1:
            shortcuts.append(Shortcut("delete", "Remove", partial(self.desk.run, f"faces {sides - 1}")))
        return shortcuts

    def _add(self) -> None:
        self.desk.run(f"faces {len(self._faces) + 1}")
        self.index = len(self._faces) - 1

    def _edit(self) -> None:
        face, number = self._faces[self.index], self.index + 1
        fields = [Field("name", "Name", face.name), Field("text", "Text", face.text, prose=True)]
        for key, words in self._die.choices.items():
            fields.append(Field(key, key.capitalize(), self._die.word_for(face, key), {word: word for word in words}))

        def save(values: Values) -> None:
            is_renamed = values["name"] != face.name  # A new name starts the face afresh, so the rest is said again.
            keys = [field.id for field in fields if is_renamed or values[field.id] != field.value]
            self.desk.run(*(f"face {number} {key} {values[key]}" for key in keys))

        self.desk.fill_in(f"Face {number} of the {self._die.title}", fields, save)
