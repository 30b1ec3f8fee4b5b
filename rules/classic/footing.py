"""Being knocked down, getting up, and coming out of a daze."""

from nightfray.rules.classic import economy, health, rolls, willpower
from nightfray.rules.classic.style import Blow, style
from nightfray.rules.core.actions import as_able, note_timing, spend_action
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.questions import Choice

_FOOTWORK = ("dexterity", "athletics")


def swept(fight: Fight, blow: Blow) -> None:
    _keep_balance(fight, blow.target, 8)


def tackled(fight: Fight, blow: Blow) -> None:
    for name in (blow.attacker, blow.target):
        _keep_balance(fight, name, 7)
    rule, target = blow.maneuver.rule, blow.target
    if not fight[target].down:
        fight.flag(
            target, Flag("unbalanced", fight.round + 1, fight.round, blow.attacker, rule=rule)
        )
        fight.announce(f"{target} is unbalanced.", target, rule=rule)


def _keep_balance(fight: Fight, name: str, difficulty: int) -> None:
    stays = fight[name].has("prone") or not fight.applies(style(fight).ids.knockdown)
    if fight[name].helpless or stays:
        return
    if not rolls.throw(fight, rolls.plain(fight, name, "balance", _FOOTWORK, difficulty)).successes:
        knock_down(fight, name, fight.command.number("recover-diff", 6))


def knock_down(fight: Fight, name: str, difficulty: int) -> None:
    rule = style(fight).ids.knockdown
    fight.announce(f"{name} is knocked down.", name, tone="outcome", rule=rule)
    if fight[name].helpless:
        fight.flag(name, Flag("prone", since=fight.round, rule=rule))
        return
    result = rolls.throw(fight, rolls.plain(fight, name, "recover", _FOOTWORK, difficulty))
    if result.successes:
        fight.unflag(name, "prone")
        fight.flag(name, Flag("winded", fight.round + 1, fight.round, initiative=-2, rule=rule))
        fight.announce(f"{name} is up at once, at -2 initiative next round.", name, rule=rule)
        return
    fight.flag(name, Flag("prone", since=fight.round, rule=rule))
    fight.announce(f"{name} is prone.", name, rule=rule)
    if result.outcome == "botch":
        health.wound(fight, name, 1, "bashing", rule)


def knockdown(fight: Fight) -> None:
    knock_down(fight, fight.actor, fight.command.number("diff", 6))


def stand(fight: Fight) -> None:
    name = fight.actor
    if not fight[name].has("prone"):
        raise Invalid(f"{name} is not prone")
    economy.check_able(fight, name)
    note_timing(fight, name)
    _get_up(fight, name)


def _get_up(fight: Fight, name: str) -> None:
    economy.take_action(fight, name, "stand")
    fight.unflag(name, "prone")
    fight.announce(f"{name} stands up.", name, rule=style(fight).ids.knockdown)


def offer_to_shake_off(fight: Fight, name: str) -> None:
    who = as_able(fight[name])
    if who.has("dazed") and who.sheet.pc and willpower.can_spend(who):
        options = {"no": "the action goes on recovering", "yes": "spend 1 Willpower and act"}
        prompt = f"May {name} buy off the daze?"
        if (
            fight.choose(Choice(name, "daze", prompt, options, "no", storyteller=True)).option
            == "yes"
        ):
            shake_off(fight, name)


def shake_off(fight: Fight, name: str) -> None:
    if not fight[name].has("dazed"):
        raise Invalid(f"{name} is not dazed")
    willpower.spend(fight, name, "against the daze")
    fight.unflag(name, "dazed")
    fight.announce(f"{name} shakes off the daze.", name, rule=style(fight).ids.dazed)


def recover(fight: Fight, name: str) -> None:
    """An action that the dazed let pass goes on recovering."""
    daze = fight[name].flag("dazed")
    if daze and daze.until is None and fight[name].turn.left:
        spend_action(fight, name)
        fight.unflag(name, "dazed")
        fight.announce(f"{name} recovers from the daze.", name, rule=style(fight).ids.dazed)


def use_idle_action(fight: Fight, name: str) -> None:
    """When a turn passes unused, it goes on recovering, or else on standing after a knockdown."""
    who = fight[name]
    fall = who.flag("prone")
    if who.has("dazed"):
        recover(fight, name)
    elif fall and fall.rule and who.turn.left and not who.helpless and not who.has("held"):
        _get_up(fight, name)
