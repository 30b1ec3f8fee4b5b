"""The Dark Ages bear hug and clinch, in the rounds after the grip is won."""

from nightfray.rules.classic import damage, economy, holds
from nightfray.rules.classic.style import Blow, Slot
from nightfray.rules.core import engagement
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.questions import Choice


def embrace(fight: Fight, blow: Blow) -> None:
    """As an attack: win the grip, or press one that is already there."""
    if held := holds.seize_or(fight, blow):
        hold, victim = held
        if fight[victim].turn.count("struggles"):
            damage.deal(fight, blow, 1)
        else:
            struggle(fight, hold, victim)


def struggle(fight: Fight, hold: Flag, victim: str) -> None:
    if hold.since >= fight.round:
        fight.forbid(hold.rule, "the struggle begins in the round after the grip")
    _contest(fight, hold, victim)


def on_turn(fight: Fight, hold: Flag, victim: str, whose_turn: str) -> None:
    """One struggle a round, on the turn of whichever of the two comes first."""
    if hold.since < fight.round and not fight[victim].turn.count("struggles"):
        _contest(fight, hold, victim)


def _use_action(fight: Fight, name: str) -> Slot:
    idle = fight[name].turn.left and not fight[name].turn.used and holds.can_wrestle(fight, name)
    return economy.take_action(fight, name, "struggle") if idle else Slot()


def _contest(fight: Fight, hold: Flag, victim: str) -> None:
    lead = holds.contest(fight, hold, victim, _use_action(fight, victim))
    if hold.how == "clinch":
        _clinch(fight, hold, victim, lead)
    elif lead < 0:
        engagement.break_free(fight, hold.by, victim, hold.rule)
    elif holds.can_wrestle(fight, hold.by):
        _bear_hug(fight, hold.by, victim)


def _bear_hug(fight: Fight, holder: str, victim: str) -> None:
    options = {
        "continue": "crush again",
        "hold": "only hold on, and keep the action",
        "stop": "let go",
    }
    choice = Choice(holder, "hold", f"{holder} still has {victim}", options, "continue")
    option = fight.choose(choice).option
    if option == "stop":
        engagement.let_go(fight, holder, victim)
    elif option == "continue":
        _use_action(fight, holder)
        holds.crush(fight, holder, victim, "bear-hug")


def _clinch(fight: Fight, hold: Flag, victim: str, lead: int) -> None:
    holder = hold.by
    _use_action(fight, holder)
    pairs = [(a, b) for a, b in ((holder, victim), (victim, holder)) if holds.can_wrestle(fight, a)]
    blows = [holds.crush_blow(fight, crusher, crushed, "clinch") for crusher, crushed in pairs]
    # Both roll before either is hurt, since it happens at once.
    for blow, dealt in [(blow, damage.roll_damage(fight, blow, 1)) for blow in blows]:
        damage.land(fight, blow, dealt)
    winner = holder if lead > 0 else victim
    if not lead or not fight[victim].has("held") or fight[winner].down:
        return
    options = {"continue": "stay in the clinch", "stop": "end it"}
    default = "continue" if lead > 0 else "stop"
    choice = Choice(winner, "hold", f"{winner} has the upper hand", options, default)
    if fight.choose(choice).option == "stop":
        fight.unflag(victim, "held", "bitten")
        fight.announce(f"{winner} ends the clinch.", winner, tone="outcome", rule=hold.rule)
