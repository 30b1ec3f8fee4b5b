"""The V5 rolls that are no attack: free rolls, maneuvers, blocks and surprise."""

from nightfray.rules.core import text
from nightfray.rules.core.actions import as_able, inability
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, by_hand
from nightfray.rules.core.pools import read_pool
from nightfray.rules.core.questions import Result, Roll
from nightfray.rules.core.targets import sides_of_ambush, sides_of_roll
from nightfray.rules.v5 import blood, dice, economy, pools, throwing
from nightfray.rules.v5.settings import by_the_book

MOST_BOOK_DICE = 3
_WATCHING = ("wits", "awareness")


def _typed_pool(fight: Fight, name: str, purpose: str, typed: str) -> tuple[list[Modifier], bool]:
    """Its dice, and whether it takes Hunger dice and re-rolls."""
    who = as_able(fight[name])
    traits, loose = read_pool(who, typed)
    pool = [Modifier("V5-ROLL", "dice", loose, "trait")] if loose else []
    return pool + pools.own_dice(fight, who, purpose, traits), pools.takes_hunger(traits)


def _own_roll(
    fight: Fight, purpose: str, typed: str, difficulty: int | None, more: list[Modifier]
) -> tuple[Roll, Result, int]:
    """The actor's roll with the command's options; returns it with any failed Rouse checks."""
    name, command = fight.actor, fight.command
    pool, ordinary = _typed_pool(fight, name, purpose, typed)
    throwing.check_half(fight, name, "half")
    blood.check_surge(fight, name)
    pool += more + blood.surge_dice(fight, name) + by_hand(command.number("dice"))
    pool += [Modifier("V5-HALF", "specialty", 1)] if command.has("specialty") else []
    block = economy.hindrance(fight, fight[name])
    pool += [] if difficulty is None else economy.blocked(fight, fight[name], difficulty)
    opposed = block if block and difficulty is None else None
    roll = pools.build(fight, name, purpose, pool, difficulty, opposed=opposed, hungry=ordinary)
    failed_rouses = blood.pay_surge(fight, name)
    result = throwing.throw(fight, roll, half=command.has("half"), rerolls=ordinary)
    fight.unflag(name, "blocked")
    return roll, result, failed_rouses


def _aftermath(fight: Fight, roll: Roll, result: Result, won: bool, failed_rouses: int) -> None:
    throwing.pay_the_beast(fight, roll, result, won)
    blood.grow_hungry(fight, roll.who, failed_rouses)


def free_roll(fight: Fight) -> None:
    (name, typed), *others = sides_of_roll(fight)
    resisting = [(foe, *_typed_pool(fight, foe, "free", pool)) for foe, pool in others]
    fight.report(f"{name} rolls {typed}.", name, tone="action", rule="V5-ROLL")
    difficulty = None if others else fight.command.number("diff", 1)
    roll, result, failed_rouses = _own_roll(fight, "free", typed, difficulty, [])
    scored = result.successes - roll.toll
    if not resisting:
        margin = scored - dice.to_beat(roll)
        line = f"{name} succeeds, by a margin of {margin}." if margin >= 0 else f"{name} fails."
        fight.report(line, name, tone="outcome")
        _aftermath(fight, roll, result, margin >= 0, failed_rouses)
        return
    foe, pool, ordinary = resisting[0]
    reply = pools.build(fight, foe, "free", pool, None, opposed=scored + 1, hungry=ordinary)
    met = throwing.throw(fight, reply, rerolls=ordinary)
    margin = scored - max(met.successes - reply.toll, roll.opposed or 0)
    won = margin >= 0 and scored > 0
    line = f"{name if won else foe} wins, by a margin of {abs(margin)}."
    fight.report(line if won or margin else "Neither gets anywhere.", name, foe, tone="outcome")
    _aftermath(fight, roll, result, won, failed_rouses)
    throwing.pay_the_beast(fight, reply, met, not won)


def _action_roll(
    fight: Fight, purpose: str, typed: str, difficulty: int
) -> tuple[Roll, Result, int]:
    name = fight.actor
    more = economy.action_dice(fight[name])
    fight.unflag(name, "advantage")
    return _own_roll(fight, purpose, typed, fight.command.number("diff", difficulty), more)


def maneuver(fight: Fight) -> None:
    rule, name = "V5-MANEUVER", fight.actor
    ally = fight.command.who[-1]
    economy.act(fight, name)
    doing = "takes aim" if fight.command.verb == "aim" else "maneuvers"
    line = f"{name} {doing}." if ally == name else f"{name} {doing} for {ally}."
    fight.announce(line, *dict.fromkeys((name, ally)), tone="action", rule=rule)
    typed = fight.command.word("pool", "wits+firearms")
    roll, result, failed_rouses = _action_roll(fight, "maneuver", typed, 2)
    margin = result.successes - roll.toll - dice.to_beat(roll)
    if margin >= 0:
        bonus = fight[ally].amount("advantage") + 1 + margin
        bonus = min(bonus, MOST_BOOK_DICE) if by_the_book(fight, "maneuver") else bonus
        fight.flag(ally, Flag("advantage", amount=bonus, rule=rule))
        line = f"{ally} has +{text.dice(bonus)} on their next action."
        fight.report(line, ally, tone="outcome", rule=rule)
    else:
        fight.report("It gains nothing.", name, tone="outcome", rule=rule)
    _aftermath(fight, roll, result, margin >= 0, failed_rouses)


def block(fight: Fight) -> None:
    rule = "V5-BLOCK"
    name, target = fight.command.who
    if name == target:
        raise Invalid(f"{name} cannot block their own action")
    economy.act(fight, name)
    fight.announce(f"{name} gets in {target}'s way.", name, target, tone="action", rule=rule)
    typed = fight.command.word("pool", "strength+brawl")
    roll, result, failed_rouses = _action_roll(fight, "block", typed, 1)
    scored = result.successes - roll.toll
    margin = scored - dice.to_beat(roll)
    measure = scored if by_the_book(fight, "block") and margin >= 0 else margin
    if measure > 0:
        needed = max(measure, fight[target].amount("blocked"))
        fight.flag(target, Flag("blocked", by=name, amount=needed, rule=rule))
        line = f"{target}'s next action needs {text.successes(needed)}."
        fight.report(line, target, tone="outcome", rule=rule, seen_as=f"{target} is hindered.")
    else:
        fight.announce(f"{target} is not hindered.", target, tone="outcome", rule=rule)
    _aftermath(fight, roll, result, margin >= 0, failed_rouses)


def surprise(fight: Fight) -> None:
    rule = "V5-SURPRISE"
    sneaks, victims = sides_of_ambush(fight, rule)
    crept = [_plain(fight, name, "stealth", ("dexterity", "stealth")) for name in sneaks]
    alert = [name for name in victims if not fight[name].helpless] or victims
    watcher = max(alert, key=lambda name: _roll_of(fight, name, "notice", _WATCHING).pool)
    watched = _plain(fight, watcher, "notice", _WATCHING)
    alarm = watched[1].successes - watched[0].toll
    unseen = [result.successes - roll.toll >= alarm for roll, result in crept]
    if all(unseen):
        for name in sneaks:
            fight.flag(name, Flag("unseen", rule=rule))
        fight.report(
            "Surprise: each one's first attack is at difficulty 1.",
            *sneaks,
            tone="outcome",
            rule=rule,
        )
    else:
        fight.announce(f"{watcher} notices them: no surprise.", watcher, tone="outcome", rule=rule)
    for (roll, result), won in zip([*crept, watched], [*unseen, not all(unseen)], strict=True):
        throwing.pay_the_beast(fight, roll, result, won)


def _roll_of(fight: Fight, name: str, purpose: str, traits: tuple[str, str]) -> Roll:
    return pools.build(
        fight, name, purpose, pools.own_dice(fight, fight[name], purpose, traits), None
    )


def _plain(fight: Fight, name: str, purpose: str, traits: tuple[str, str]) -> tuple[Roll, Result]:
    roll = _roll_of(fight, name, purpose, traits)
    return roll, throwing.throw(fight, roll)


def minor_action(fight: Fight) -> None:
    """Standing, reloading and running cost the action and need no roll."""
    name, verb = fight.actor, fight.command.verb
    if verb == "stand" and not fight[name].has("prone"):
        raise Invalid(f"{name} is not prone")
    pace = fight.command.word("pace", "walk") if verb == "move" else ""
    if pace and (reason := inability(fight[name])):
        fight.forbid("V5-DOWN", reason)
    if pace and fight[name].has("held"):
        fight.forbid("V5-GRAPPLE", f"{name} is held in place")
    if pace != "walk":
        economy.act(fight, name)
    if verb == "stand":
        fight.unflag(name, "prone")
    does = {"stand": "stands up", "reload": "reloads"}.get(verb, f"{pace}s")
    fight.announce(f"{name} {does}.", name, tone="action")
