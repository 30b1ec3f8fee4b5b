"""Spending Willpower."""

from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier

RULE = "C-WILLPOWER"


def can_spend(who: Combatant) -> bool:
    return who.stock("willpower") > 0


def spend(fight: Fight, name: str, purpose: str = "", points: int = 1) -> None:
    has = fight[name].stock("willpower")
    if points > has:
        fight.forbid(RULE, f"{name} has {has or 'no'} Willpower left")
    left = max(0, has - points)
    fight.stock(name, "willpower", left)
    spending = f"{name} spends {points} Willpower {purpose}".strip()
    fight.report(f"{spending}: {left} left.", name, rule=RULE)


def spend_on_roll(fight: Fight, name: str, purpose: str = "on the roll") -> None:
    """The one point a round that buys a success, or else lifts the wound penalty."""
    if fight[name].turn.count("willpower"):
        fight.forbid(RULE, f"{name} has already spent Willpower this round")
    fight.count(name, "willpower")
    spend(fight, name, purpose)


def bought(fight: Fight) -> Modifier:
    if fight.setting("willpower") == "three-dice":
        return Modifier(RULE, "Willpower", 3)
    return Modifier(RULE, "Willpower", 1, "automatic")


def steel(fight: Fight, name: str) -> None:
    """Spend the point ahead, for whatever they roll next, or on the roll that is waiting."""
    spend_on_roll(fight, name, "on their next roll")
    fight.flag(name, Flag("resolute", fight.round, rule=RULE))
