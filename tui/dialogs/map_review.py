"""Looking a map over before it is taken in: how its terrain was read, and which way its hexes lie."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal

from hexmarch.campaign.creating import rated
from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.rules import Rules
from hexmarch.engine.terrain_labels import other_names
from hexmarch.engine.text import counted
from hexmarch.engine.views.drawn_hex import drawn_hex
from hexmarch.engine.world import Chart, Fog, SiteKind, World
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Act, Dialog, KeyBar, frame
from tui.dialogs.picker import Picker
from tui.dialogs.reader import Page
from tui.dialogs.texts import paragraphs, stacked
from tui.shortcuts import Shortcut
from widgets.minimap.scene import Scene
from widgets.minimap.shapes import Zoom
from widgets.minimap.widget import Minimap
from widgets.pane import Pane

LAYOUTS: dict[str, str] = {
    Layout.FLAT_EVEN: "flat tops, even columns lower",
    Layout.FLAT_ODD: "flat tops, odd columns lower",
    Layout.POINTY_EVEN: "pointy tops, even rows to the right",
    Layout.POINTY_ODD: "pointy tops, odd rows to the right",
}


def rate_commands(ratings: Mapping[str, str]) -> list[str]:
    return [f"rate {quote(label)} {quote(terrain)}" for label, terrain in ratings.items()]


class MapChoices(Struct, frozen=True):
    """A chart, and what the GM has settled about it."""

    chart: Chart
    layout: Layout
    ratings: Mapping[str, str] = {}  # By terrain label.

    def carried_to(self, chart: Chart) -> "MapChoices":
        """For the same file, read afresh."""
        labels = {place.label for place in chart.places.values()}
        return MapChoices(chart, self.layout, {label: id for label, id in self.ratings.items() if label in labels})

    def unrated(self) -> Counter[str]:
        labels = (place.label for place in self.chart.places.values() if place.terrain is None and place.label)
        return Counter(label for label in labels if label not in self.ratings)

    def commands(self, layout_was: Layout) -> list[str]:
        """Those that make these choices in a campaign."""
        commands = rate_commands(self.ratings)
        if self.layout is not layout_was:
            commands.append(f"layout {self.layout}")
        return commands


def _landmark(chart: Chart, rules: Rules) -> Hex:
    """Somewhere that the GM will know: the first settlement, as a campaign starts there, or the heart of the land."""
    passable = {id for id, terrain in rules.terrains.items() if terrain.passable}
    places = chart.places
    land = [hex for hex, place in places.items() if place.terrain is None or place.terrain in passable] or list(places)
    if town := next((hex for hex in land if places[hex].sites and places[hex].sites_of(SiteKind.SETTLEMENT)), None):
        return town
    col, row = (median_low(lines) for lines in zip(*land, strict=True))
    return min(land, key=lambda hex: abs(hex.col - col) + abs(hex.row - row))


class MapReview(Dialog):
    DEFAULT_CSS = "MapReview Page { width: 40%; height: 1fr; padding-left: 1; }"

    def __init__(
        self,
        choices: MapChoices,
        rules: Rules,
        report: Sequence[str],
        accept: Callable[[MapChoices], object],
        act: Act | None = None,
        *,
        more: Sequence[Shortcut] = (),
        doubts: str = "",
    ) -> None:
        """`more` are the caller's own keys, and `doubts` says why one of them is worth pressing."""
        super().__init__(act)
        self._more, self._doubts = more, doubts
        self.choices, self._rules, self._report, self._accept = choices, rules, report, accept
        self.minimap, self.page, self._keys = Minimap(Zoom.DEFAULT), Page(paragraphs("")), KeyBar()
        self._unrated = choices.unrated()
        self._centre = _landmark(choices.chart, rules)

    def compose(self) -> ComposeResult:
        yield frame("Check the map", Horizontal(self.minimap, self.page, classes="body"), self._keys, large=True)

    def on_resize(self) -> None:
        self._show()

    def shortcuts(self) -> list[Shortcut]:
        shortcuts = [Shortcut("enter", "Take it", partial(self.finish, partial(self._accept, self.choices)))]
        if unrated := [label for label, _ in self._unrated.most_common()]:
            shortcuts.append(Shortcut("r", "Rate terrain", partial(self._rate, unrated)))
        return [
            *shortcuts,
            *self._more,
            Shortcut("l", "Layout", self._next_layout),
            Shortcut("z", "Zoom", partial(self.minimap.zoom_by, 1)),
            Shortcut("Z", "Zoom", partial(self.minimap.zoom_by, -1)),
            Shortcut("left", "Look around", partial(self.minimap.nudge, -2, 0)),
            Shortcut("up", "Look around", partial(self.minimap.nudge, 0, -2)),
            Shortcut("down", "Look around", partial(self.minimap.nudge, 0, 2)),
            Shortcut("right", "Look around", partial(self.minimap.nudge, 2, 0)),
            Shortcut("pagedown", "Report", partial(self.page.turn, 10)),
            Shortcut("pageup", "", partial(self.page.turn, -10)),
            Shortcut("escape", "Cancel", self.close),
        ]

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.page.turn(message.lines * 3)

    def _next_layout(self) -> None:
        layouts = list(Layout)
        self.choices = replace(self.choices, layout=layouts[(layouts.index(self.choices.layout) + 1) % len(layouts)])
        self._show()

    def _rate(self, labels: list[str], *, together: bool = False) -> None:
        if not labels:
            return
        asked, rest = (labels, []) if together else (labels[:1], labels[1:])

        def settle(terrain: str) -> None:
            self.choices = replace(self.choices, ratings={**self.choices.ratings, **dict.fromkeys(asked, terrain)})
            self._unrated = self.choices.unrated()
            self._show()
            self._rate(rest)

        terrains = [
            Choice(terrain.name, partial(settle, id), also_called=other_names(terrain))
            for id, terrain in self._rules.terrains.items()
        ]
        terrains.append(Choice("Ask me when it matters", partial(self._rate, rest)))
        if rest:
            terrains.append(
                Choice(f"One terrain for all {len(labels)} names", partial(self._rate, labels, together=True))
            )
        what = f"are the other {len(asked)}" if together else f'is "{asked[0]}"'
        hexes = sum(count for label, count in self._unrated.items() if label in asked)
        self.shell.open(Picker(f"What terrain {what}? ({counted(hexes, 'hex')})", terrains))

    def _show(self) -> None:
        choices = self.choices
        places, unrated = rated(choices.chart, choices.ratings).places, self._unrated
        world = World(choices.layout, places, fog=dict.fromkeys(places, Fog.EXPLORED))
        sight, lettered = partial(drawn_hex, world, self._rules), choices.chart.lettered
        self.minimap.show(Scene(choices.layout, sight, False, self._centre, shows_party=False, lettered=lettered))
        layout = f"Layout: {choices.layout} ({LAYOUTS[choices.layout]}). Do the same hexes touch as on your own map?"
        waiting = f"{counted(len(unrated), 'terrain name')} to rate." if unrated else "Every terrain name is rated."
        settled = "".join(f"\n  {label} → {terrain}" for label, terrain in choices.ratings.items())
        report = paragraphs("\n".join([" ", *self._report]))
        rating = paragraphs(waiting + settled, "warn" if unrated else "good")
        self.page.show(stacked(paragraphs(layout, "strong"), rating, paragraphs(self._doubts, "warn"), report))
        self._keys.offer(self.shortcuts())
