"""What wounds have in common: how they look from outside, and the storyteller's last word."""

from nightfray.rules.core import actions, engagement
from nightfray.rules.core.combatant import Combatant, Flag, Track
from nightfray.rules.core.edition import Edition
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.questions import Choice

_FATES = {
    "dead": ("dies", "would die"),
    "torpor": ("sinks into torpor", "would sink into torpor"),
    "staked": ("is staked and cannot move", "would be staked"),
}
_FINAL_DEATH = ("meets Final Death", "would meet Final Death")


def looks(health: Track) -> str:
    """As much as players can tell of an NPC's health."""
    if not health.filled:
        return "unhurt"
    return "bloodied" if health.filled * 2 >= health.size else "hurt"


def seen_change(name: str, before: Track, after: Track) -> str:
    return f"{name} looks {looks(after)}." if looks(before) != looks(after) else ""


def boxes(edition: Edition, track: Track, empty: str = ".") -> str:
    marks = "".join(mark * track.of(kind) for kind, mark in edition.marks.items())
    return marks.ljust(track.size, empty)


def meet_fate(fight: Fight, name: str, fate: str, rule: str) -> bool:
    """Death, torpor or a stake, once the storyteller confirms it. False if they are spared."""
    if fight[name].has(fate, "dead"):
        return True
    does, would = _FINAL_DEATH if fate == "dead" and fight[name].vampire else _FATES[fate]
    if _spared(fight, name, would):
        fight.set_flag(name, "incapacitated", True)
        fight.announce(f"{name} is down, but spared.", name, tone="wound", rule=rule)
        engagement.drop_out(fight, name)
        return False
    fight.flag(name, Flag(fate, rule=rule))
    if fate == "dead":
        fight.unflag(name, "torpor", "dazed", "held", "burning", "dying")
    if fate == "staked":
        fight.flag(name, Flag("immobilized", how="staked", rule=rule))
    fight.announce(f"{name} {does}.", name, tone="wound", rule=rule)
    engagement.drop_out(fight, name)
    return True


def _spared(fight: Fight, name: str, would: str) -> bool:
    if not fight.setting("confirm_kills") or not fight.applies("C-CONFIRM"):
        return False
    options = {"confirm": "let it happen", "spare": "leave them incapacitated"}
    choice = Choice(name, "confirm", f"{name} {would}", options, "confirm", storyteller=True)
    return fight.choose(choice).option == "spare"


def take_off(track: Track, levels: int, kinds: list[str]) -> tuple[Track, str]:
    """The track with up to `levels` healed from these kinds in turn, and what came off."""
    healed = []
    for kind in kinds:
        if some := min(levels, track.of(kind)):
            track, levels = track.plus(kind, -some), levels - some
            healed.append(f"{some} {kind}")
    return track, " and ".join(healed)


def heal_by_fiat(fight: Fight, name: str) -> None:
    """Lightest first, unless a type is named; everything, unless a number is."""
    command = fight.command
    on_will = command.has("willpower")
    before = fight[name].willpower if on_will else fight[name].health
    kinds = [command.word("type")] if command.has("type") else list(fight.edition.marks)[::-1]
    after, healed = take_off(before, command.number("levels", before.size), kinds)
    if not healed:
        raise Invalid(f"{name} has no {command.word('type', 'such')} damage to heal")
    fight.mark(name, after, "willpower" if on_will else "health")
    actions.lose_poise(fight, name)
    line = f"{name} heals {healed}{' Willpower' if on_will else ''}."
    fight.report(line, name, seen_as="" if on_will else seen_change(name, before, after))


def resized(track: Track, size: int, lightest_first: list[str]) -> Track:
    """The track at a new size; marks that no longer fit fall off, the lightest first."""
    track = Track(size, track.marks)
    return take_off(track, max(0, track.filled - size), lightest_first)[0]


def living(who: Combatant) -> bool:
    """Flesh that a blade can kill."""
    return who.sheet.kind in ("mortal", "ghoul", "beast")
