"""Who may act, and what acting costs."""

from msgspec.structs import replace

from nightfray.rules.core.combatant import DOWN, Combatant, Poise
from nightfray.rules.core.fight import Fight

_STATES = {"dead": "is dead", "torpor": "is in torpor"}


def as_able(who: Combatant) -> Combatant:
    """The combatant as they act: unhurt by a blow that lands at the same moment as their own."""
    poise = who.turn.poise
    if poise is None:
        return who
    flags = tuple(flag for flag in who.flags if flag.name not in poise.suffered)
    return replace(who, health=poise.health, flags=flags)


def keep_poise(fight: Fight, attacker: str, target: str) -> None:
    """Before a blow between two who are tied, note how the one yet to act is standing."""
    one, other = fight[attacker], fight[target]
    waiting = other.turn.left and not other.turn.passed and not other.turn.used
    tied = one.place is not None and one.place == other.place and fight.state.pass_number == 1
    if tied and waiting and not as_able(other).down:
        had = tuple(flag.name for flag in other.flags)
        fight.edit_turn(target, poise=replace(other.turn.poise or Poise(other.health), had=had))


def after_blow(fight: Fight) -> None:
    """Note what the attack did to those who will strike back as if it had not yet."""
    attacker, *targets = fight.command.who
    for name in targets:
        poise = fight[name].turn.poise
        if poise and fight[name].place == fight[attacker].place:
            new = tuple(flag.name for flag in fight[name].flags if flag.name not in poise.had)
            fight.edit_turn(name, poise=replace(poise, had=(), suffered=poise.suffered + new))


def lose_poise(fight: Fight, name: str) -> None:
    if fight[name].turn.poise:
        fight.edit_turn(name, poise=None)


def inability(who: Combatant) -> str:
    """`Bo is in torpor`, or nothing if they can move at all."""
    if not who.helpless:
        return ""
    flag = next(name for name in (*DOWN, "immobilized") if who.has(name))
    return f"{who.name} {_STATES.get(flag, 'is ' + flag)}"


def note_timing(fight: Fight, name: str) -> None:
    """Acting at the wrong time is the storyteller's business, so it is only pointed out."""
    state, who = fight.state, fight[name]
    acting = state.combatants.get(state.acting)
    at_once = acting is not None and acting.place == who.place
    if state.round == 0 or state.ended:
        fight.warn(f"The fight has {'ended' if state.ended else 'not started'}.", "ST-TURN")
    elif state.acting != name and not at_once and not who.turn.delayed:
        fight.warn(f"It is not {name}'s turn.", "ST-TURN")
    if not who.turn.left and not who.turn.full_defense:
        fight.warn(f"{name} has no action left.", "ST-TURN")


def spend_action(fight: Fight, name: str) -> None:
    turn = fight[name].turn
    if turn.used >= turn.actions and turn.extra_used < turn.extra:
        fight.edit_turn(name, extra_used=turn.extra_used + 1)
    else:
        fight.edit_turn(name, used=turn.used + 1)
