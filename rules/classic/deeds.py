"""The smaller actions: a free roll, aiming, reloading and moving."""

from nightfray.rules.classic import economy, health, rolls, weapons, willpower
from nightfray.rules.classic.style import Attempt, style
from nightfray.rules.core import text
from nightfray.rules.core.actions import note_timing
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, by_hand, trait_dice
from nightfray.rules.core.pools import read_pool
from nightfray.rules.core.questions import Roll
from nightfray.rules.core.targets import sides_of_roll
from nightfray.rules.core.traits import VIRTUES

# Resolve, not effort: wounds and armor take nothing from these.
_OF_THE_SOUL = {"willpower", "humanity", *VIRTUES}


def free_roll(fight: Fight) -> None:
    name = fight.actor
    if fight.command.has("willpower"):
        willpower.spend_on_roll(fight, name)
    built = [_free(fight, who, pool) for who, pool in sides_of_roll(fight)]
    if not built[0].pool:
        fight.forbid("C-POOL", f"{name} has no dice to roll")
    fight.report(f"{name} rolls {fight.command.word('pool')}.", name, tone="action", rule="C-POOL")
    own, *other = [rolls.throw(fight, roll) for roll in built]
    if not other:
        line = f"{name}: {text.successes(own.successes) if own.successes else own.outcome}."
        fight.report(line, name, tone="outcome")
        return
    foe, lead = built[1].who, own.successes - other[0].successes
    line = f"{name if lead > 0 else foe} wins by {abs(lead)}." if lead else "It is a tie."
    fight.report(line, name, foe, tone="outcome")


def _free(fight: Fight, name: str, pool: str) -> Roll:
    command, who = fight.command, fight[name]
    traits, loose = read_pool(who, pool)
    dice = [Modifier("C-POOL", "dice", loose, "trait")] if loose else []
    if traits and set(traits) <= _OF_THE_SOUL:
        dice = trait_dice("C-POOL", who, *traits) + dice
    else:
        dice += rolls.own_pool(Attempt(fight, who, "free", traits))
    if name == fight.actor:
        dice += rolls.specialty(fight) + by_hand(command.number("dice"))
        dice += [willpower.bought(fight)] if command.has("willpower") else []
    return rolls.build(fight, name, "free", dice, command.number("diff", 6))


def _act(fight: Fight, action: str) -> str:
    economy.check_able(fight, fight.actor)
    note_timing(fight, fight.actor)
    economy.take_action(fight, fight.actor, action)
    return fight.actor


def aim(fight: Fight) -> None:
    who, rule = fight[fight.actor], style(fight).ids.aim
    if who.turn.count("aimed"):
        fight.warn(f"Aiming takes a full round, and {who.name} has aimed in this one.", rule)
    name = _act(fight, "aim")
    economy.take_the_round(fight, name)
    fight.count(name, "aimed")
    dice = min(who.amount("aiming") + 1, who.dots("perception"))
    fight.flag(name, Flag("aiming", amount=dice, rule=rule))
    line = f"{name} takes aim: +{text.dice(dice)}."
    fight.report(line, name, tone="action", rule=rule, seen_as=f"{name} takes aim.")


def reload(fight: Fight) -> None:
    weapon = weapons.spent_weapon(fight, fight[fight.actor])
    name, rule = _act(fight, "reload"), style(fight).ids.aim
    done = fight[name].amount("loading") + 1
    if done < weapon.load:
        fight.flag(name, Flag("loading", amount=done, rule=rule))
        line = f"{name} loads the {weapon.name}: {done} of {weapon.load} actions."
    else:
        chambered = min(weapon.chamber, weapons.loaded(fight[name], weapon))
        fight.stock(name, f"ammo {weapon.name}", weapon.clip + chambered)
        fight.unflag(name, "loading")
        line = f"{name} reloads the {weapon.name}."
    fight.announce(line, name, tone="action", rule=rule)


def move(fight: Fight) -> None:
    name, pace, rule = fight.actor, fight.command.word("pace", "walk"), style(fight).ids.move
    economy.check_able(fight, name)
    who = fight[name]
    yards = health.moves(who).get(pace)
    if who.has("held"):
        fight.forbid(rule, f"{name} is held")
    elif yards is None:
        fight.forbid("C-MOVE", f"{name} is too hurt to {pace}")
    if harder := fight.command.number("diff"):
        fight.flag(name, Flag("moving", fight.round, difficulty=harder, rule=rule))
    elif pace != "walk":
        _act(fight, "move")
    line = f"{name} {pace}s" + (f" up to {text.count(yards, 'yard')}." if yards else ".")
    fight.report(line, name, tone="action", rule=rule, seen_as=f"{name} {pace}s.")
