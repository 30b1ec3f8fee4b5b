"""The modifier rules that both editions list."""

from collections.abc import Iterator

from nightfray.rules.classic import health
from nightfray.rules.classic.rolls import finished_pool
from nightfray.rules.classic.style import Attempt, Blow, style
from nightfray.rules.core.combatant import Combatant
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, flag_effects

Modifiers = Iterator[Modifier]

# Each place that can be aimed at: (difficulty, damage dice).
TARGETS = {
    "limb": (1, 0),
    "chest": (1, 0),
    "head": (2, 1),
    "hand": (2, 1),
    "heart": (3, 2),
    "eye": (3, 2),
    "lock": (3, 2),
    "door": (0, 0),
}
_NEED_TRAINING = ("melee", "firearms", "archery", "stealth", "survival")
MOST_OUTNUMBERED = 4


def wounds(attempt: Attempt) -> Modifiers:
    if dice := health.wound_penalty(attempt.who):
        yield Modifier("C-TRACK", "wounded", dice, lifted=health.numbed_by(attempt.who))


def untrained(attempt: Attempt) -> Modifiers:
    for trait in attempt.traits:
        if trait in _NEED_TRAINING and not attempt.who.dots(trait):
            if not finished_pool(attempt.who, attempt.purpose):
                yield Modifier("C-UNTRAINED", f"no {trait.title()}", 1, "difficulty")


def armor(attempt: Attempt) -> Modifiers:
    worn = attempt.fight.state.armor(attempt.who)
    if worn is None:
        return
    for trait, dice in (("dexterity", worn.dexterity), ("perception", worn.perception)):
        if dice and trait in attempt.traits:
            yield Modifier(style(attempt.fight).ids.armor, worn.name, dice)


def unbalanced(attempt: Attempt) -> Modifiers:
    if attempt.who.has("unbalanced"):
        rule = style(attempt.fight).maneuvers["tackle"].rule
        yield Modifier(rule, "unbalanced", 1, "difficulty")


def flags(attempt: Attempt) -> Modifiers:
    return flag_effects(attempt.who, attempt.purpose, attempt.traits)


def maneuver(attempt: Attempt, blow: Blow) -> Modifiers:
    move, weapon = blow.maneuver, blow.weapon
    if move.difficulty:
        yield Modifier(move.rule, move.name, move.difficulty, "difficulty")
    if move.accuracy:
        yield Modifier(move.rule, move.name, move.accuracy)
    if weapon and weapon.difficulty:
        yield Modifier(move.rule, weapon.name, weapon.difficulty, "difficulty")
    if weapon and weapon.accuracy:
        yield Modifier(move.rule, weapon.name, weapon.accuracy)
    yield from blow.edge


def called_shot(attempt: Attempt, blow: Blow) -> Modifiers:
    if blow.at:
        rule = style(attempt.fight).ids.target
        yield Modifier(rule, f"at the {blow.at}", TARGETS[blow.at][0], "difficulty")


def crowding(fight: Fight, who: Combatant) -> Modifiers:
    if (foes := len(who.foes)) > 1:
        amount = min(foes - 1, MOST_OUTNUMBERED)
        yield Modifier(style(fight).ids.outnumbered, "outnumbered", amount, "difficulty")


def outnumbered(attempt: Attempt, blow: Blow) -> Modifiers:
    return crowding(attempt.fight, attempt.who)


def prone_attack(attempt: Attempt, blow: Blow) -> Modifiers:
    fight = attempt.fight
    if attempt.who.has("prone"):
        yield Modifier(style(fight).ids.prone, "prone", 1, "difficulty")
    if fight[blow.target].has("prone") and fight.setting("prone") == "attacker":
        yield Modifier(style(fight).ids.prone, "target prone", 1)


def prone_defense(attempt: Attempt, blow: Blow) -> Modifiers:
    if attempt.who.has("prone") and attempt.fight.setting("prone") == "defense":
        yield Modifier(style(attempt.fight).ids.prone, "prone", 1, "difficulty")


def full_defense(attempt: Attempt, blow: Blow) -> Modifiers:
    if attempt.who.turn.full_defense:
        earlier = blow.defense_slot.defenses
        yield Modifier("C-FULL-DEFENSE", "further defense" if earlier else "full defense", -earlier)


def in_the_dark(fight: Fight, who: Combatant) -> str:
    """`blind`, `darkness` or nothing, before any power is counted."""
    return "blind" if who.has("blind") else "darkness" if fight.state.dark else ""


def seeing_by(who: Combatant) -> str:
    """The power that makes up for it, if any."""
    if not who.has("blind") and who.has("night-sight"):
        return "night sight"
    if not who.has("blind") and who.dots("protean"):
        return "Eyes of the Beast"
    return "Heightened Senses" if who.dots("auspex") else ""


def sightless(fight: Fight, who: Combatant) -> bool:
    sees = fight.applies("C-NIGHT-SIGHT") and seeing_by(who)
    return bool(in_the_dark(fight, who)) and not sees


def darkness(attempt: Attempt) -> Modifiers:
    fight, who = attempt.fight, attempt.who
    if label := in_the_dark(fight, who):
        lifted = "" if sightless(fight, who) else f"lifted by {seeing_by(who)}"
        yield Modifier(style(fight).ids.blind, label, 2, "difficulty", lifted)
