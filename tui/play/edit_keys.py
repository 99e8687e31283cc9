"""The keys that edit the map."""

from functools import partial

from hexmarch.engine.commands.key import on_one_line
from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex
from hexmarch.engine.three_way import merged_text
from hexmarch.engine.world import Chart, Site, SiteKind, Tier
from tui.dialogs.choices import Choice
from tui.play.brushes import Brush, brushes, region_brush
from tui.play.mode import Mode
from tui.shortcuts import Handler


class EditMode(Mode):
    pane = "map"
    advice = "Editing. Choose a brush; the direction keys then paint as they go, and the arrows only move."

    @property
    def hex(self) -> Hex:
        return self.view.cursor

    def handlers(self) -> dict[str, Handler]:
        return {
            **super().handlers(),
            **self.directions(self._go),
            "brush": self._choose_brush,
            "paint": self._paint,
            "key": self._edit_key,
            "new-site": self._new_site,
            "sites": self._choose_site,
            "place": self._place_party,
            "survey": self._review,
        }

    def _choose_brush(self) -> None:
        self.ui.ask(
            "Brush",
            [
                Choice(brush.name, partial(self._use, brush), also_called=brush.also_called)
                for brush in brushes(self.view.position)
            ],
            placeholder="Type to narrow, or name a new region",
            also=lambda typed: [
                Choice(f"New region: {typed.strip()}", partial(self._use, region_brush(typed.strip())))
            ],
        )

    def _use(self, brush: Brush) -> None:
        self.view.brush = brush

    def _paint(self) -> None:
        self.clicked_again(self.hex)

    def clicked_again(self, hex: Hex) -> None:
        if self.view.brush:
            self.runner.run(self.view.brush.on(hex))
        else:
            self._choose_brush()

    def _go(self, end: Hex) -> None:
        world, start = self.view.position.world, self.hex
        self.view.map.point(end)
        if brush := self.view.brush:
            self.runner.run(brush.on(start, end) if brush.joins and world.get(start) else brush.on(end))

    def _place_party(self) -> None:
        self.runner.run(f"place {self.hex}")

    def _edit_key(self) -> None:
        from tui.dialogs.form import Field, Form, Values  # Its text editor would slow every launch.

        hex, place = self.hex, self.view.position.place(self.hex)
        fields = [
            Field("notes", "GM's notes", place.notes, prose=True),
            Field("players", "Text for players", place.players, prose=True),
        ]

        def save(values: Values) -> None:
            latest = self.view.position.place(hex)  # Another window may have written here since the form opened.
            commands = [
                f"key {hex} {id} {on_one_line(merged_text(getattr(place, id), typed, getattr(latest, id)))}"
                for id, typed in values.items()
                if typed != getattr(place, id)
            ]
            self.runner.commit(*commands)

        self.ui.open(Form(self.view.position.named(hex), fields, save))

    def _new_site(self) -> None:
        self._edit_site(self.hex, None)

    def _choose_site(self) -> None:
        hex = self.hex
        sites = self.view.position.place(hex).sites
        choices = [Choice(site.name, partial(self._site_menu, hex, site), f"{site.tier} {site.kind}") for site in sites]
        self.ui.ask(
            f"Sites at {self.view.position.world.name_of(hex)}", [*choices, Choice("A new site", self._new_site)]
        )

    def _site_menu(self, hex: Hex, site: Site) -> None:
        run, which = self.runner.run, f"{quote(site.name)} {hex}"
        choices = [Choice("Edit", partial(self._edit_site, hex, site))]
        world = self.view.position.world
        if not world.is_known(hex, site) or world.site_text_told(hex, site) != site.text:
            choices.append(Choice("Reveal to the players", partial(run, f"discover {which}")))
        self.ui.ask(site.name, [*choices, Choice("Remove", partial(run, f"remove-site {which}"))])

    def _edit_site(self, hex: Hex, site: Site | None) -> None:
        from tui.dialogs.form import Field, Form, Values

        self.view.position.place(hex)
        # Hidden until the GM says otherwise: an obvious site in an explored hex is known at once.
        shown = site or Site("", Tier.HIDDEN)
        fields = [
            Field("name", "Name", shown.name),
            Field("tier", "Tier", shown.tier, {tier: tier for tier in Tier}),
            Field("kind", "Kind", shown.kind, {kind: kind for kind in SiteKind}),
            Field("text", "Told when found", shown.text, prose=True),
        ]

        def save(values: Values) -> None:
            name = quote(values["name"])
            renamed = [f"rename-site {quote(site.name)} {hex} {name}"] if site and site.name != values["name"] else []
            commands = [*renamed, f"site {hex} {values['tier']} {values['kind']} {name}"]
            if values["text"] != shown.text:
                # Another window may have written here since the form opened.
                latest = next((one for one in self.view.position.place(hex).sites if one.name == shown.name), shown)
                text = merged_text(shown.text, values["text"], latest.text)
                commands.append(f"site-text {name} {hex} {on_one_line(text)}")
            self.runner.commit(*commands)

        self.ui.open(Form(f"A site at {self.view.position.world.name_of(hex)}", fields, save))

    def _review(self) -> None:
        from tui.dialogs.map_review import MapChoices, MapReview  # The file readers behind it would slow every launch.

        position = self.view.position
        layout = position.world.layout

        def settled(choices: MapChoices) -> None:
            self.runner.run(*choices.commands(layout))

        choices = MapChoices(Chart(position.world.places()), layout)
        self.ui.open(MapReview(choices, position.rules, [], settled, act=self.ui.act))
