"""Holds that last over rounds, the struggle against them, and the bite that needs one."""

from nightfray.rules.classic import attack, damage, economy, rolls, willpower
from nightfray.rules.classic.style import Attempt, Blow, Slot, style
from nightfray.rules.core import engagement
from nightfray.rules.core.actions import as_able, note_timing
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight

_FANGED = ("vampire", "werewolf", "beast")
_WRESTLING = ("strength", "brawl")


def take_hold(fight: Fight, blow: Blow) -> None:
    engagement.seize(fight, blow.attacker, blow.target, blow.maneuver.name, blow.maneuver.rule)


def hold_between(fight: Fight, blow: Blow) -> tuple[Flag, str] | None:
    """The hold of this maneuver's kind that already joins the two, and who is held in it."""
    for holder, victim in ((blow.attacker, blow.target), (blow.target, blow.attacker)):
        hold = fight[victim].flag("held")
        if hold and hold.by == holder and hold.how == blow.maneuver.name:
            return hold, victim
    return None


def can_wrestle(fight: Fight, name: str) -> bool:
    who = as_able(fight[name])
    return not who.helpless and not who.has("dazed")


def contest(fight: Fight, hold: Flag, victim: str, slot: Slot) -> int:
    """Resisted Strength + Brawl: the holder's successes less the victim's."""
    holder = hold.by
    fight.count(victim, "struggles")
    engagement.engage(fight, holder, victim)
    if not can_wrestle(fight, victim):
        return 1
    line = f"{victim} struggles against {holder}."
    fight.announce(line, victim, holder, tone="action", rule=hold.rule)
    return _wrestle(fight, holder, Slot()) - _wrestle(fight, victim, slot)


def _wrestle(fight: Fight, name: str, slot: Slot) -> int:
    attempt = Attempt(fight, as_able(fight[name]), "struggle", _WRESTLING)
    dice = rolls.within_cap(attempt, slot, rolls.shared_pool(attempt, slot))
    return rolls.throw(fight, rolls.build(fight, name, "struggle", dice)).successes


def try_to_escape(fight: Fight, hold: Flag, victim: str) -> None:
    slot = economy.take_action(fight, victim, "struggle")
    if contest(fight, hold, victim, slot) < 0:
        engagement.break_free(fight, hold.by, victim, hold.rule)
    else:
        fight.announce(f"{hold.by}'s hold stays.", hold.by, tone="outcome", rule=hold.rule)


def grappled(fight: Fight, hold: Flag, victim: str, whose_turn: str) -> None:
    """A plain hold: the held one's action goes on trying to break it."""
    if whose_turn == victim:
        try_to_escape(fight, hold, victim)


def crush_blow(fight: Fight, crusher: str, crushed: str, how: str) -> Blow:
    blow = Blow(crusher, crushed, style(fight).maneuvers[how])
    fight.announce(f"{crusher} crushes {crushed}.", crusher, crushed, rule=blow.maneuver.rule)
    return blow


def crush(fight: Fight, crusher: str, crushed: str, how: str) -> None:
    """Strength damage, with no attack roll."""
    damage.deal(fight, crush_blow(fight, crusher, crushed, how), 1)


def on_turn(fight: Fight, name: str) -> None:
    """Let each hold that this combatant is part of take its course."""
    who = as_able(fight[name])
    if who.has("dazed") or who.helpless:
        return
    victims = [victim.name for victim in engagement.held_by(fight.state, name)]
    for victim in ([name] if engagement.holder_of(who) else []) + victims:
        hold = fight[victim].flag("held")
        if hold and fight[name].turn.left and (course := style(fight).holds.get(hold.how)):
            course(fight, hold, victim, name)


def struggle(fight: Fight) -> None:
    name, *named = fight.command.who
    hold = fight[name].flag("held")
    if hold is None:
        raise Invalid(f"{name} is not held")
    if not hold.by and named[:1] in ([], [name]):
        raise Invalid(f"say who holds {name}: struggle {name} WHO")
    economy.check_able(fight, name)
    note_timing(fight, name)
    if fight.command.has("willpower"):
        willpower.steel(fight, name)
    if own_way := style(fight).struggles.get(hold.how):
        own_way(fight, hold, name)
        return
    rule = hold.rule or style(fight).maneuvers["grapple"].rule
    try_to_escape(fight, Flag("held", by=hold.by or named[0], rule=rule), name)


def needs_a_grip(fight: Fight, blow: Blow) -> None:
    who, target, rule = fight[blow.attacker], fight[blow.target], blow.maneuver.rule
    if who.sheet.kind not in _FANGED and not who.has("fangs"):
        fight.forbid(rule, f"{who.name} has no fangs")
    grips = [flag for flag in (target.flag("held"), target.flag("unbalanced")) if flag]
    own = [grip for grip in grips if grip.by == who.name]
    if not own and not target.helpless:
        fight.forbid(rule, f"{who.name} must first hold or tackle {target.name}")
    elif own and not target.helpless and min(grip.since for grip in own) >= fight.round:
        fight.forbid(rule, "the bite comes a round after the hold or tackle")


def sink_fangs(fight: Fight, blow: Blow) -> None:
    target = fight[blow.target]
    if target.has("dead"):
        return
    # Without a hold to keep the fangs in, there is one more round to drink.
    until = None if target.has("held") or target.helpless else fight.round + 1
    fight.flag(target.name, Flag("bitten", until, fight.round, blow.attacker, rule="C-FEED"))


def seize_or(fight: Fight, blow: Blow) -> tuple[Flag, str] | None:
    """Try for the hold, unless it is there already; then return it and who is held."""
    held = hold_between(fight, blow)
    if held is None:
        attack.exchange(fight, blow)
    return held
