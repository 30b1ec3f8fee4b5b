"""Frenzy and Rötschreck."""

from nightfray.rules.classic import rolls
from nightfray.rules.core import text
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.flags import last_round
from nightfray.rules.core.modifiers import Modifier, by_hand, trait_dice

RULE = "C-FRENZY"
NEEDED = 5
RAGES = {"blood": 3, "taunt": 4, "danger": 4, "provoked": 6, "loved-one": 7, "humiliated": 8}
TERRORS = {"torch": 5, "bonfire": 6, "burned": 7, "veiled-sun": 7, "sun": 8, "blaze": 9}


def frenzy(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    who, cause = fight[name], command.word("cause")
    if not who.vampire:
        fight.forbid(RULE, f"{name} has no Beast")
    fear = command.has("fear") or cause in TERRORS
    threat = "Rötschreck" if fear else "frenzy"
    fight.report(f"{name} fights off {threat}.", name, tone="action", rule=RULE)
    dice = trait_dice(RULE, who, "courage") if fear else _self_control(fight, name)
    difficulty = command.number("diff", (RAGES | TERRORS).get(cause, 6))
    roll = rolls.build(fight, name, "frenzy", dice + by_hand(command.number("dice")), difficulty)
    _weigh(fight, name, rolls.throw(fight, roll).successes, threat)


def _self_control(fight: Fight, name: str) -> list[Modifier]:
    who = fight[name]
    by_instinct = "instinct" in who.sheet.traits and "self-control" not in who.sheet.traits
    dice = trait_dice(RULE, who, "instinct" if by_instinct else "self-control")
    if (short := who.stock("blood") - dice[0].amount) < 0:
        dice.append(Modifier(RULE, "low on blood", short))
    if who.sheet.clan == "brujah":
        dice.append(Modifier(RULE, "Brujah", 2, "difficulty"))
    return dice


def _weigh(fight: Fight, name: str, successes: int, threat: str) -> None:
    gathered = fight[name].stock(f"against {threat}") + successes
    holding = bool(successes) and gathered < NEEDED
    fight.stock(name, f"against {threat}", gathered if holding else 0)
    fight.unflag(name, "resisting")
    if not successes:
        fight.flag(name, Flag("frenzy", how=threat, rule=RULE))
        fight.announce(f"{name} is lost to {threat}!", name, tone="outcome", rule=RULE)
    elif holding:
        fight.flag(name, Flag("resisting", last_round(fight, successes), how=threat, rule=RULE))
        line = f"{name} holds it off for {text.count(successes, 'round')}: {gathered} of {NEEDED}."
        fight.report(line, name, tone="outcome", rule=RULE)
    else:
        fight.unflag(name, "frenzy")
        fight.report(f"{name} masters the Beast.", name, tone="outcome", rule=RULE)
