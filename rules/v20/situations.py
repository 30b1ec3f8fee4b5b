"""V20: ambush, darkness, position, the helpless, armor, Celerity and Potence."""

from msgspec.structs import replace

from nightfray.rules.classic import blood, modifiers, powers, rolls
from nightfray.rules.classic.modifiers import Modifiers
from nightfray.rules.classic.style import Attempt, Blow
from nightfray.rules.core import text
from nightfray.rules.core.actions import inability
from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier
from nightfray.rules.core.targets import sides_of_ambush

AMBUSH = "V20-AMBUSH"


def ambush(fight: Fight) -> None:
    sneaks, victims = sides_of_ambush(fight, AMBUSH)
    stealth = {name: _roll(fight, name, "stealth", ("dexterity", "stealth")) for name in sneaks}
    alarm = {name: _roll(fight, name, "notice", ("perception", "alertness")) for name in victims}
    for sneak in sneaks:
        for victim in victims:
            _compare(fight, sneak, victim, stealth[sneak] - alarm[victim])


def _roll(fight: Fight, name: str, purpose: str, traits: tuple[str, str]) -> int:
    return rolls.throw(fight, rolls.plain(fight, name, purpose, traits, 6)).successes


def _compare(fight: Fight, sneak: str, victim: str, lead: int) -> None:
    fight.stock(sneak, f"drop on {victim}", max(0, lead))
    if lead > 0:
        fight.flag(sneak, Flag("free-attack", fight.round, rule=AMBUSH))
        line = f"{sneak} has a free attack on {victim}, with +{text.dice(lead)}."
    elif lead == 0:
        fight.flag(sneak, Flag("first-strike", max(1, fight.round), rule=AMBUSH))
        line = f"{sneak} goes first, but {victim} is ready."
    else:
        line = f"{victim} notices {sneak}."
    fight.report(line, sneak, tone="outcome", rule=AMBUSH)


def out_of_ambush(fight: Fight, blow: Blow) -> Blow:
    who = fight[blow.attacker]
    lead = who.stock(f"drop on {blow.target}") if who.has("free-attack") else 0
    fight.unflag(who.name, "free-attack")
    if not lead or not fight.applies(AMBUSH):
        return blow
    return replace(blow, free=True, edge=(Modifier(AMBUSH, "ambush", lead),))


def warn_of_blind_shot(fight: Fight, blow: Blow) -> None:
    if not blow.close and modifiers.sightless(fight, fight[blow.attacker]):
        fight.warn(f"{blow.attacker} must guess where {blow.target} is.", "V20-BLIND")


def darkness(attempt: Attempt, blow: Blow) -> Modifiers:
    fight, who = attempt.fight, attempt.who
    by_senses = modifiers.seeing_by(who) == "Heightened Senses"
    for dark in modifiers.darkness(attempt):
        if dark.lifted and by_senses and fight.setting("heightened_senses") == "reduces":
            yield Modifier(dark.rule, f"{dark.label}, eased by Heightened Senses", 1, "difficulty")
        else:
            yield dark
    dice = int(fight.setting("blind_target_dice"))
    if (
        dice
        and modifiers.sightless(fight, fight[blow.target])
        and not modifiers.sightless(fight, who)
    ):
        yield Modifier("V20-BLIND", "target cannot see", dice)


def position(attempt: Attempt, blow: Blow) -> Modifiers:
    if blow.side != "front":
        yield Modifier("V20-FLANK", blow.side, 2 if blow.side == "rear" else 1)
    if attempt.fight.command.has("closing") and blow.close:
        yield Modifier("V20-STRIKE", "closing on a longer weapon", -1)
    if attempt.fight[blow.target].has("held"):
        yield Modifier("V20-IMMOBILE", "target held", 2)


def sitting_duck(fight: Fight, who: Combatant) -> str:
    spent = not who.stock("willpower") and fight.setting("empty_willpower_immobilizes")
    return inability(who) or (f"{who.name} is out of Willpower" if spent else "")


def ruin_armor(fight: Fight, name: str, kind: str, dealt: int) -> None:
    armor = fight.state.armor(fight[name])
    rating = armor.against(kind) if armor else 0
    if armor and rating and dealt >= 2 * rating and fight.applies("V20-ARMOR"):
        fight.flag(name, Flag("armor-ruined", rule="V20-ARMOR"))
        fight.announce(f"{name}'s {armor.name} is ruined.", name, rule="V20-ARMOR")


def celerity(attempt: Attempt) -> Modifiers:
    who = attempt.who
    if "dexterity" in attempt.traits and (dots := who.dots("celerity")):
        unspent = max(0, dots - who.turn.extra)
        lifted = "" if unspent else "every dot went on extra actions"
        yield Modifier("V20-CELERITY", "Celerity", unspent or dots, lifted=lifted)


def potence(attempt: Attempt) -> Modifiers:
    if "strength" in attempt.traits and (dots := attempt.who.dots("potence")):
        fueled = attempt.who.has("potence")
        yield Modifier("V20-POTENCE", "Potence", dots, "automatic" if fueled else "pool")


def fuel_potence(fight: Fight, name: str) -> None:
    powers.check_discipline(fight, name, "potence", 1, "V20-POTENCE")
    if fight[name].has("potence"):
        raise Invalid(f"{name}'s Potence is fueled already this round")
    blood.pay(fight, name, 1, "on Potence")
    fight.flag(name, Flag("potence", fight.round, rule="V20-POTENCE"))
