"""Who fights whom at close quarters, and who holds whom."""

from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import Engaged
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.state import State
from nightfray.rules.core.text import listed

RULE = "ST-ENGAGE"


def engage(fight: Fight, one: str, other: str) -> None:
    if fight[one].down or fight[other].down:
        return
    for name, foe in ((one, other), (other, one)):
        foes = fight[name].foes
        if foes.get(foe) != fight.round:
            fight.change(Engaged(name, foes | {foe: fight.round}))


def part(fight: Fight, one: str, other: str) -> None:
    for name, foe in ((one, other), (other, one)):
        foes = fight[name].foes
        if foe in foes:
            fight.change(Engaged(name, {k: v for k, v in foes.items() if k != foe}))


def let_stale_ones_lapse(fight: Fight) -> None:
    """A whole round without a blow parts two foes, unless one has hold of the other."""
    for who in fight.state.in_order():
        for foe, last_blow in who.foes.items():
            locked = holder_of(who) == foe or holder_of(fight[foe]) == who.name
            if last_blow < fight.round - 1 and not locked:
                part(fight, who.name, foe)


def drop_out(fight: Fight, name: str) -> None:
    """Someone who falls or leaves is nobody's foe and holds nobody."""
    for foe in fight[name].foes:
        part(fight, name, foe)
    for victim in held_by(fight.state, name):
        let_go(fight, name, victim.name)


def holder_of(who: Combatant) -> str:
    hold = who.flag("held")
    return hold.by if hold else ""


def held_by(state: State, name: str) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.flags and holder_of(who) == name]


def seize(fight: Fight, holder: str, victim: str, how: str, rule: str) -> None:
    if fight[holder].down or fight[victim].has("dead"):
        return
    if holder_of(fight[victim]) not in ("", holder):
        let_go(fight, holder_of(fight[victim]), victim)
    fight.flag(victim, Flag("held", since=fight.round, by=holder, how=how, rule=rule))
    fight.announce(f"{holder} has hold of {victim}.", holder, victim, tone="outcome", rule=rule)


def let_go(fight: Fight, holder: str, victim: str) -> None:
    fight.unflag(victim, "held", "bitten")
    fight.announce(f"{holder} lets go of {victim}.", holder, victim)


def break_free(fight: Fight, holder: str, victim: str, rule: str) -> None:
    fight.unflag(victim, "held", "bitten")
    fight.announce(f"{victim} breaks free of {holder}.", victim, holder, tone="outcome", rule=rule)


def bitten_by(fight: Fight, rule: str) -> str:
    """Whom `feed` drinks from: the one named, or else the one last bitten."""
    biter, *named = fight.command.who
    bitten = [
        who.name for who in fight.state.in_order() if (f := who.flag("bitten")) and f.by == biter
    ]
    victims = named or bitten
    if not victims or victims[-1] not in bitten:
        fight.forbid(rule, f"{biter} must bite before feeding")
    if not victims or victims[-1] == biter:
        raise Invalid(f"name whom {biter} feeds on")
    return victims[-1]


def engage_by_hand(fight: Fight) -> None:
    name, *others = fight.command.who
    for other in fight.command.who:
        if fight[other].down:
            raise Invalid(f"{other} is out of the fight")
    for other in others:
        engage(fight, name, other)
    fight.announce(f"{name} engages {listed(others)}.", name, *others, rule=RULE)


def disengage_by_hand(fight: Fight) -> None:
    name, *named = fight.command.who
    others = named or list(fight[name].foes)
    if not others:
        raise Invalid(f"{name} is not engaged with anyone")
    for other in others:
        part(fight, name, other)
    fight.announce(f"{name} disengages.", name, rule=RULE)


def release(fight: Fight) -> None:
    """Either the holder or the held may be named."""
    name, *named = fight.command.who
    victims = [who.name for who in held_by(fight.state, name) if not named or who.name in named]
    for victim in victims:
        let_go(fight, name, victim)
    if victims:
        return
    if not fight[name].has("held") or fight.command.by:
        raise Invalid(f"{name} has hold of nobody")
    fight.unflag(name, "held", "bitten")
    fight.announce(f"{name} is let go.", name)
