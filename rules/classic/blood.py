"""The blood pool, and what generation allows."""

from nightfray.rules.classic import health
from nightfray.rules.classic.style import style
from nightfray.rules.core.combatant import Combatant
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.record import Record


class Blood(Record, frozen=True):
    pool: int
    per_round: int
    trait_maximum: int = 5


_BY_GENERATION = {
    13: Blood(10, 1),
    12: Blood(11, 1),
    11: Blood(12, 1),
    10: Blood(13, 1),
    9: Blood(14, 2),
    8: Blood(15, 3),
    7: Blood(20, 4, 6),
    6: Blood(30, 6, 7),
    5: Blood(40, 8, 8),
    4: Blood(50, 10, 9),
}


def blood_of(who: Combatant, usual_generation: int) -> Blood:
    if who.vampire:
        generation = who.sheet.traits.get("generation", usual_generation)
        return _BY_GENERATION[max(4, min(generation, 13))]
    return Blood(2, 1) if who.sheet.kind == "ghoul" else Blood(10, 0)


def allowance(fight: Fight, who: Combatant) -> Blood:
    return blood_of(who, style(fight).generation)


def pay(fight: Fight, name: str, points: int, purpose: str = "", *, limited: bool = True) -> None:
    who = fight[name]
    limit, has = allowance(fight, who).per_round, who.stock("blood")
    if not limit:
        fight.forbid("C-BLOOD", f"a {who.sheet.kind} cannot spend blood")
    elif who.has("staked", "torpor", "dead"):
        fight.forbid("C-STAKE" if who.has("staked") else "C-BLOOD", f"{name} can spend no blood")
    elif points > has:
        fight.forbid("C-BLOOD", f"{name} has only {has} blood")
    elif limited and who.turn.count("blood") + points > limit:
        fight.forbid("C-BLOOD", f"{name} can spend only {limit} blood a round")
    fight.stock(name, "blood", max(0, has - points))
    if limited:
        fight.count(name, "blood", points)
    spending = f"{name} spends {points} blood {purpose}".strip()
    fight.report(f"{spending}: {fight[name].stock('blood')} left.", name, rule="C-BLOOD")
    health.check_drained(fight, name)


def gain(fight: Fight, name: str, points: int) -> None:
    who = fight[name]
    fight.stock(name, "blood", min(who.stock("blood") + points, allowance(fight, who).pool))
