"""A position to read, and the same position while a command is being decided on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic, NamedTuple

from msgspec.structs import replace
from typing_extensions import TypeVar

from hexmarch.engine.chance import Die, Stream, face
from hexmarch.engine.events.campaign import DiceUsed, LineMended, Logged
from hexmarch.engine.events.event import Event
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.events.parties import Switched
from hexmarch.engine.events.roster import MemberChanged
from hexmarch.engine.facts import (
    Fact,
    Walked,
)
from hexmarch.engine.file_identity import has_no_map
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import PLAINLY, Line, Story, Voice, in_words, leading_hour, new_line_id
from hexmarch.engine.overlay import in_force
from hexmarch.engine.party import P, Party
from hexmarch.engine.refusals import AgainstRules, Impossible
from hexmarch.engine.roster import Member
from hexmarch.engine.rules import Rules, Source, Terrain
from hexmarch.engine.state import State
from hexmarch.engine.terrain_labels import own_word
from hexmarch.engine.world import Place, World

if TYPE_CHECKING:
    from hexmarch.engine.procedures.base import Procedure

R = TypeVar("R", bound=Rules, default=Rules, covariant=True)


class Unrated(Impossible):
    """Terrain is never guessed; the app answers this refusal by asking."""

    def __init__(self, hex: Hex, label: str) -> None:
        named, ways = (f' ("{label}")', "") if label else ("", " [road|trail] [river]")
        super().__init__(f"The terrain of {hex}{named} is not rated. Rate it first: terrain {hex} NAME{ways}")
        self.hex = hex


class Answer(NamedTuple):
    """The result of a look-up."""

    title: str
    rows: Sequence[tuple[str, str]]


class Rewind(NamedTuple):
    """A request to the journal: so many commands back or forward, or back to before a log line."""

    steps: int = 0
    line: int | None = None


class Position(Generic[P, R]):
    """A state, with the rules and the procedure that give it meaning."""

    def __init__(self, procedure: "Procedure", rules: R, state: State[P], *, for_players: bool = False) -> None:
        self.procedure = procedure
        self.for_players = for_players  # They are to read what comes of it.
        self.beneath = rules  # The pack and rules.toml, without the campaign's own.
        self.rules = in_force(rules, state.own)
        self.state = state

    @property
    def progress(self) -> P:
        return self.state.party.progress

    @property
    def party(self) -> Party[P]:
        return self.state.party

    @property
    def world(self) -> World:
        return self.state.world

    def with_state(self, state: State[P]) -> "Position[P, R]":
        return Position(self.procedure, self.beneath, state, for_players=self.for_players)

    def label_of(self, source: Source) -> str:
        """Whose a rule is matters to the GM. To the players it is just the rule at their table."""
        return "" if self.for_players else source.label

    def source_rows(self, source: Source) -> list[tuple[str, str]]:
        """To end a look-up's answer."""
        return [] if self.for_players else [("Source", source.label)]

    def of_party(self, name: str) -> "Position[P, R]":
        """As it would be with that party in play."""
        return self.with_state(Switched(name).apply(self.state))

    def setting(self, key: str) -> str:
        chosen = self.state.settings.get(key, "")
        # A season may since have been taken out of rules.toml.
        return chosen if chosen in self.rules.choices(key) else self.rules.settings[key].default

    def is_on(self, key: str) -> bool:
        return self.setting(key) == "true"

    def place(self, hex: Hex) -> Place:
        place = self.state.world.get(hex)
        if place is None:
            raise Impossible(f"{hex} is not on the map. To add it: terrain {hex} NAME")
        return place

    def rating(self, hex: Hex) -> Terrain | None:
        """A hex's terrain, or None if it is unrated or off the map."""
        place = self.state.world.get(hex)
        return self.rules.terrains.get(place.terrain or "") if place else None

    def terrain_id(self, hex: Hex) -> str:
        place = self.place(hex)
        if place.terrain is None or place.terrain not in self.rules.terrains:
            raise Unrated(hex, place.label)
        return place.terrain

    def may_enter(self, hex: Hex) -> bool:
        """True of unrated hexes too: the GM is asked about those on the way in."""
        terrain = self.rating(hex)
        return terrain.passable if terrain else self.state.world.get(hex) is not None

    def is_yet_to_be_drawn(self, hex: Hex) -> bool:
        """Off the edge, in a campaign with no map, where a step adds the hex."""
        return self.world.get(hex) is None and has_no_map(self.world)

    def landmark(self, hex: Hex) -> str:
        """A hex by the name of a site that the players know there, if there is one."""
        known = sorted(site.name for site in self.state.world.known_sites(hex))
        return f"{known[0]} ({self.world.name_of(hex)})" if known else self.named(hex)

    def named(self, hex: Hex) -> str:
        return f"{self.world.name_of(hex)} {self.terrain_word(hex)}".strip()

    def terrain_word(self, hex: Hex) -> str:
        """What everyone calls a hex's terrain. Empty if it is unrated."""
        terrain = self.rating(hex)
        return own_word(self.place(hex).label, terrain) if terrain else ""


class Play(Position[P, R]):
    """Collects a command's events, applying each at once so that the rest of the command sees it."""

    def __init__(self, position: Position[P, R], *, attended: bool = True, watched: bool = False) -> None:
        super().__init__(position.procedure, position.beneath, position.state, for_players=position.for_players)
        self.attended = attended  # False in a script, where nobody can answer a question.
        self.watched = watched  # By the players, to whom a halt for the GM's sake would tell a secret.
        self.forced = False
        self.overruled: list[str] = []
        self.events: list[Event] = []
        self.command_start = 0  # Where, among the events, those of the latest command begin.
        self.pictures: dict[str, bytes] = {}  # By digest: those that the events name, for the journal to keep.
        self.answers: list[Answer] = []
        self.rewind: Rewind | None = None

    def emit(self, event: Event) -> None:
        # Of several in a row that each replace the same thing whole, only the last is worth saving.
        if isinstance(event, DiceUsed | Progressed) and self.events and type(self.events[-1]) is type(event):
            self.events.pop()
        self.events.append(event)
        before, self.state = self.state, event.apply(self.state)
        if self.state.own is not before.own:
            self.rules = in_force(self.beneath, self.state.own)

    @contextmanager
    def as_party(self, name: str) -> Iterator[None]:
        """Act and log for another party, and then come back."""
        in_play = self.party.name
        self.emit(Switched(name))
        yield
        self.emit(Switched(in_play))

    def proceed(self, **changes: object) -> None:
        self.emit(Progressed(replace(self.state.party.progress, **changes)))  # type: ignore[type-var]

    def change_member(self, member: Member, **changes: object) -> None:
        self.emit(MemberChanged(member.name, replace(member, **changes)))

    def die(self, stream: Stream) -> Die:
        def roll(sides: int) -> int:
            used = self.state.dice_used
            self.emit(DiceUsed({**used, stream: used.get(stream, 0) + 1}))
            return face(self.state.seed, stream, used.get(stream, 0), sides)

        return roll

    def against_rules(self, reason: str) -> None:
        """Refuse, unless the GM has forced the command."""
        if not self.forced:
            raise AgainstRules(reason)
        self.overruled.append(reason)

    def tell(self, topic: str, what: Fact | str, voice: Voice = Voice.STORY, *, story: Story = PLAINLY) -> int:
        """Log a line that the players may read, and return its number."""
        return self._log(topic, what, voice, story, secret=False)

    def note(self, topic: str, what: Fact | str) -> int:
        """Log a line for the GM alone."""
        return self._log(topic, what, Voice.LEDGER, PLAINLY, secret=True)

    def record(self, topic: str, what: Fact | str, *, is_story: bool, story: Story = PLAINLY) -> None:
        """Log book-keeping. The players read it if it happens in the story, but not if it is prep or a correction."""
        if is_story:
            self.tell(topic, what, Voice.LEDGER, story=story)
        else:
            self.note(topic, what)

    def strike(self, line: int) -> None:
        self.emit(LineMended(line, None))

    def retract(self, line: int) -> None:
        """Strike a line that the app wrote today and that has stopped being true, unless the GM has reworded it."""
        if line and line not in self.state.party.amended:
            self.strike(line)

    @property
    def lines(self) -> list[Line]:
        return [event.line for event in self.events if isinstance(event, Logged)]

    def _log(self, topic: str, what: Fact | str, voice: Voice, story: Story, *, secret: bool) -> int:
        party, number, time = self.party, self.state.lines + 1, self.procedure.time_of_day(self)
        hour = leading_hour(story, time)
        if hour and story.sentence is None and not story.deed and voice is Voice.STORY:
            story = replace(story, sentence=in_words(what, None))  # The travel log sets the hour apart.
        # A secret line has no part in a public one's id.
        id = f"gm-{number}" if secret else new_line_id(party.name, party.date, topic, what, hour, taken=party.line_ids)
        line = Line(
            number=number,
            date=party.date,
            day=party.day,
            topic=topic,
            text=in_words(what, hour),
            secret=secret,
            voice=voice,
            path=(what.start, what.end) if isinstance(what, Walked) else (),
            id=id,
            party=party.name,
            time=time,
            fact=None if isinstance(what, str) else what,
            story=story,
        )
        self.emit(Logged(line))
        return number
