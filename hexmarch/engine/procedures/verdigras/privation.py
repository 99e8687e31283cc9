"""Going without food or water: the penalty, and the GM's answer when it is only proposed."""

from collections.abc import Iterable, Mapping

from hexmarch.engine.commands.arguments import one_of
from hexmarch.engine.commands.grammar import Commands
from hexmarch.engine.play import Play
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.procedures.verdigras import arithmetic, day_so_far
from hexmarch.engine.procedures.verdigras.day import Penalty, VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION, Cause, causes_of, set_exhaustion
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import FOOD, WATER

commands = Commands("Verdigras")

_ANSWER = "privation"


def assess(play: VerdigrasPlay, days_without: Mapping[str, Mapping[str, int]]) -> None:
    """At dawn. The rule text sets no penalty, so by default the SRD's is only proposed."""
    policy = play.setting("privation")
    if policy == "off":
        return
    penalties = []
    for member in play.party.present:
        without = days_without[member.name]
        level = EXHAUSTION.of(member) + sum(one.levels for one in play.progress.proposed if one.who == member.name)
        hungry, dry = without.get(FOOD, 0), without.get(WATER, 0)
        levels = arithmetic.privation_levels(member, hungry, dry, level, day_so_far.edition(play))
        penalties += [Penalty(member.name, cause, count) for cause, count in levels.items() if level < MAX_EXHAUSTION]
    if policy == "srd":
        _suffer(play, penalties)
    elif penalties:
        play.proceed(proposed=(*play.progress.proposed, *penalties))
        if not play.attended:  # In the app, the prompt says it.
            play.note("Privation", f"The SRD would give exhaustion: {described(penalties)}.")


def described(penalties: Iterable[Penalty]) -> str:
    levels: dict[str, dict[Cause, int]] = {}
    for penalty in penalties:
        by_cause = levels.setdefault(penalty.who, {})
        by_cause[penalty.cause] = by_cause.get(penalty.cause, 0) + penalty.levels
    return ", ".join(f"{who} +{sum(causes.values())} ({', '.join(causes)})" for who, causes in levels.items())


def check_answered(play: VerdigrasPlay) -> None:
    """The day waits for the GM's answer. Forcing it on is an answer too."""
    if play.progress.proposed:
        play.against_rules("Exhaustion for going without is proposed. First: privation accept, or privation waive")
        _waive(play)


def lapse(play: VerdigrasPlay, command: str = "") -> None:
    """A script cannot be kept waiting, so there the proposal is open only for the party's next command."""
    if play.progress.proposed and not play.attended and command not in (_ANSWER, "switch"):
        _waive(play)


def as_accepted(position: VerdigrasPosition) -> VerdigrasPosition:
    """The position that accepting whatever is proposed would lead to."""
    play = Play(position)
    _accept(play)
    return play


def _accept(play: VerdigrasPlay) -> None:
    _suffer(play, play.progress.proposed)
    play.proceed(proposed=())


def _waive(play: VerdigrasPlay) -> None:
    play.note("Privation", f"The SRD's exhaustion is waived: {described(play.progress.proposed)}.")
    play.proceed(proposed=())


def _suffer(play: VerdigrasPlay, penalties: Iterable[Penalty]) -> None:
    for penalty in penalties:
        if member := play.party.find(penalty.who):
            set_exhaustion(play, member, (*causes_of(member), *[penalty.cause] * penalty.levels), penalty.cause)


@commands.add(_ANSWER, one_of(("accept", "waive")))
def privation(play: VerdigrasPlay, answer: str) -> None:
    """Accept or waive the exhaustion that the SRD proposes for hunger and thirst."""
    if not play.progress.proposed:
        raise Impossible("No penalty for hunger or thirst is proposed.")
    if answer == "waive":
        _waive(play)
    else:
        _accept(play)
