"""A GM who does anything: mostly what the checklist offers, but also rulings, edits and forced commands."""

from collections import Counter
from random import Random

from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION
from hexmarch.engine.refusals import Refusal
from tests.memory_game import MemoryGame

_SHARED = """\
food {who} {change}|water {who} {change}|food {change}|water all {n}|provisions {change}|gold {change}|refill
give {who} pool food 1|buy food 2|buy provisions|short {who}|exhaustion {who} {change}|exhaustion all {change}
hungry {who} {n}|dry {who} {n}|member {who} {presence}|member {who} active
join {name} survival 3 proficient survival|join {name} kind animal eats 2 move 60|leave {who}
sheet {who} name {name}|sheet {who} trance yes move {n}0|order {who} 1|place {hex}|place {near}
fog {hex} {near} {fog}|fog {near} {near} {near} explored|terrain {near} {terrain}|terrain {hex} {terrain}
terrain 1107 {terrain}|rate Forest {terrain}|road {at} {near} yes|road {near} trail|road {near} no
river {at} {near} yes|peril 2 {near}|region {near} The Weald|key {near} players A view.|key {near} notes A trap.
site {near} {tier} {kind} {name}|site {at} {tier} {kind} {name}|remove-site Cellar|rename-site Shrine {name}
discover Reliquary|layout {layout}|goal {hex}|goal {near}|goal|home {hex}|stay {n}|stay 1 fed|pace {change}
pace +1 today|day {n}|set {setting}|set {setting}|season winter|season all|reshuffle|redraw|redraw {card}
weather {card}|card {card} draw|card {card} discard|fire|fire vs {total}|defer {n}|defer {near}|drop|reroll
draw forest|note hush|tell hark|strike {line}|amend {line} mended|roll 2d6|gmroll d20|skip|rule camp
meet 2d4 {name}|fire reaction {change}|reroll {table}|reroll {table} total {n}|draw {table}|tables|tables {table}
new-table {title} {dice}|rename-table {table} {title}|remove-table {table}|reset-table {table}|table-dice {table} {dice}
add-row {table} {n} {row}|add-row {title} 2-{total} {row}|remove-row {table} {n}|row-roll {table} {n} {total}
row-text {table} {n} {row}|row-players {table} {n} {row}|row-kind {table} {n} quiet|table-players {table} yes
use {table} for {terrain}|use {table} for {at} night|use {table} for anywhere road|unuse {table}
set-card {name} {n}|card-count {card} 0|card-count {card} {n} winter|remove-card {card}|new-season {name}
remove-season summer|price {name} {n}|price room {n}|remove-price room"""
PARTIES = """\
form {new} {who}|form {new} {who} {who}|switch {party}|switch {party}|switch {party}|merge {party}
send {party} {who}
share {party}|share {party} {total}|take {party} gold 0.37|take {party} torches 1|gold {who} {coin}|gold {coin}
stock torches {change}|stock rope {who} {change}|consume torches 1 day|sheet {who} eats 0.5|member {who} dead
timer {n} days HUSH|timer {n} turns HUSH|on {total} HUSH|every {n} days HUSH|stay {n} rest"""
_OWN = {
    "verdigras": """\
declare {near}|declare {hex}|follow|hold|weather|encounter|encounter 7|lead {who} {total}|lead {who}|scout {who} {total}
forage {who} {total}|cover {who}|track {who} {total} vs {total}|assist {who} lead|role {who} cook|role {who} none
role {who} cover|trail cold|move {near}|move {hex}|arrive|resume|camp|cook {who} {total}|inn|watch {n} {who} {total}
rota {n} {who} {who}|rest|uneventful {near}|uneventful {hex} cook {who} inns|uneventful|long-rest|dc {total}
skip scout|skip watch|privation accept|chance {who} lead""",
    "dae": """\
move {near}|move {hex}|move se se ne|explore|forage|enter|camp|sleep|hazard|hazard {n}|resolve|resolve {n}|resolve 30
continue|end|eat|odds {n}|danger 2|fatigue {who} {change}|weather|clue A draught.
faces {n}|face {n} name {name}|face {n} effect encounter""",
}


def ruling(position, random, rulings=()):
    state, rules = position.state, position.rules
    pick = random.choice
    setting = pick(list(rules.settings))
    template = pick(pick(rulings or [_SHARED, PARTIES, _OWN[position.procedure.name]]).replace("\n", "|").split("|"))
    choices = {
        "who": [f'"{member.name}"' for member in state.party.members] or ["Nobody"],
        "name": ["Eli", '"Old Tam"', '"Zoë 李"', '"Ash 2"', '"all"', '"7"'],
        "new": ["Party", "Alpha", '"The Lost"', "Zoë"],
        "party": [f'"{party.name}"' for party in state.others] or ["Party"],
        "coin": ["+0.1", "+7cp", "-3sp", "+12.34"],
        "change": ["+1", "+2", "-1", "-3", "+6", "-99"],
        "n": [1, 2, 3, 4],
        "total": [-2, 5, 12, 16, 21, 30],
        "presence": ["passive", "away"],
        "at": [state.party.at],
        "near": state.world.layout.neighbours(state.party.at),
        "hex": list(state.world.hexes()),
        "fog": ["hidden", "seen", "explored"],
        "terrain": list(rules.terrains),
        "tier": ["obvious", "hidden", "secret"],
        "kind": ["site", "inn", "settlement"],
        "layout": ["flat-even", "flat-odd", "pointy-even", "pointy-odd"],
        "setting": [f"{setting} {choice}" for choice in rules.choices(setting)],
        "table": [f'"{name}"' for name in [*list(rules.tables)[-3:], *state.own.tables, "grassland"]],
        "title": ["Plains", "Lairs", '"Night encounters"', "anywhere"],
        "dice": ["2d6", "d66", "d4", "1d3-2", "weights"],
        "row": ["Lairs", "Plains", "Nothing", "2d4 wolves (bite 1d6)", "{table:anywhere}", "{see below}"],
        "card": list(rules.cards),
        "line": range(1, state.lines + 1),
    }

    class Picks(dict):
        def __missing__(self, key):
            return pick(choices[key])

    return ("force " if random.random() < 0.3 else "") + template.format_map(Picks())


def runnable(offer):
    return [offer.commands] if offer.commands else [one for choice in offer.choices for one in runnable(choice)]


def offered(prompt):
    """Everything that a key could run now."""
    offers = [*prompt.offers.values(), *prompt.moves.values()]
    offers += [offer for slot in prompt.slots for offer in slot.offers.values()]
    filled = [slot.filled(typed) for slot in prompt.slots for typed in ("", "4")]
    return [*filled, *(commands for offer in offers for commands in runnable(offer))]


def onward(prompt):
    """What Enter runs or, where it has to ask, the plainest answer that the prompt itself gives."""
    offers = prompt.offers
    if "next" in offers and (commands := runnable(offers["next"])):
        return commands[0]
    if prompt.slots:
        return prompt.slots[0].filled("")
    plain = [offers[id] for id in ("skip", "hold", "explore", "camp") if id in offers] + list(prompt.moves.values())
    return plain[0].commands


def next_commands(position, random):
    prompt, luck = position.procedure.checklist(position).prompt, random.random()
    if luck < 0.35:
        return (ruling(position, random),)
    if luck < 0.45 and prompt.moves:
        return random.choice(list(prompt.moves.values())).commands
    return random.choice(offered(prompt)) if luck < 0.6 else onward(prompt)


def positions(game, seed, steps):
    """The same table, after each command that it accepts."""
    vale, random = MemoryGame(game, "0304", seed=seed, attended=bool(seed % 4)), Random(seed)
    for _ in range(steps):
        try:
            vale.together(*next_commands(vale.position, random))
        except Refusal:
            continue
        yield vale


def check_sound(position):
    state = position.state
    cards, wanted = Counter(state.world.deck.cards), Counter(position.rules.deck_for(position.setting("season")))
    assert not wanted - cards
    assert list((cards - wanted).elements()) in (
        [],
        [state.world.deck.face_up],
    )  # It stays until dawn, whatever the season.
    everyone = [member for party in state.parties for member in party.members]
    for member in everyone:
        assert all(held >= 0 for held in member.pack.values())
        assert member.count("exhaustion") <= MAX_EXHAUSTION
    assert len({member.name.casefold() for member in everyone}) == len(everyone)
    assert len({party.name for party in state.parties}) == len(state.parties)
    for party in state.parties:
        assert all(held >= 0 for held in party.pool.values())
        assert state.world.get(party.at)
