"""From a hit to marked boxes: the damage roll, the soak roll, halving, dazing and staking."""

from nightfray.rules.classic import health, rolls
from nightfray.rules.classic.modifiers import TARGETS, wounds
from nightfray.rules.classic.style import Attempt, Blow, style
from nightfray.rules.core import harm
from nightfray.rules.core.actions import as_able
from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, by_hand, drop, flag_bonus, total, trait_dice
from nightfray.rules.core.questions import Roll

STAKING_LEVELS = 3
_STAMINA_SOAKS = {
    "mortal": ("bashing",),
    "beast": ("bashing",),
    "werewolf": ("bashing", "lethal", "aggravated"),
}


def damage_type(fight: Fight, blow: Blow) -> str:
    if overruled := fight.command.word("type"):
        return overruled
    listed = blow.weapon.type if blow.weapon else blow.maneuver.type
    # A beast's teeth and claws are only lethal.
    if listed == "aggravated" and not blow.weapon and fight[blow.attacker].sheet.kind == "beast":
        return "lethal"
    return style(fight).damage_type(fight, blow, listed)


def is_staking(fight: Fight, blow: Blow) -> bool:
    wooden = blow.weapon is not None and "wood" in blow.weapon.tags
    return wooden and blow.at == "heart" and fight[blow.target].vampire and fight.applies("C-STAKE")


def damage_dice(fight: Fight, blow: Blow) -> list[Modifier]:
    """The damage pool, before the attack's extra successes."""
    who, move, weapon = as_able(fight[blow.attacker]), blow.maneuver, blow.weapon
    by_strength = weapon is None or weapon.adds_strength
    dice = []
    if "damage" in who.sheet.traits:
        dice += trait_dice(move.rule, who, "damage")
    else:
        dice += trait_dice(move.rule, who, "strength") if by_strength else []
        dice += [Modifier(move.rule, weapon.name, weapon.damage, "trait")] if weapon else []
    if move.bonus:
        dice.append(Modifier(move.rule, move.name, move.bonus))
    if by_strength:
        attempt = Attempt(fight, who, "damage", ("strength",))
        dice += style(fight).potence(attempt)
        weakened = fight.setting("wounds_on_damage") and fight.applies("C-WOUND-DAMAGE")
        dice += wounds(attempt) if weakened else ()
    return dice + _well_placed(fight, blow) + flag_bonus(who, "damage")


def _well_placed(fight: Fight, blow: Blow) -> list[Modifier]:
    dice, ids, command = [], style(fight).ids, fight.command
    if blow.at and (bonus := TARGETS[blow.at][1]):
        withheld = is_staking(fight, blow) and not fight.setting("stake_damage_bonus")
        lifted = "withheld from a stake" if withheld else ""
        dice.append(Modifier(ids.target, f"at the {blow.at}", bonus, lifted=lifted))
    if command.has("gauntlets") and blow.maneuver.name == "punch":
        dice.append(Modifier(blow.maneuver.rule, "gauntlets", 1))
    target = fight[blow.target]
    if target.helpless and not style(fight).sitting_duck(fight, target):
        dice.append(Modifier(ids.immobile, "target immobilized", 2))
    return dice + by_hand(command.number("damage"))


def extra_successes(blow: Blow, net: int) -> list[Modifier]:
    if net <= 1:
        return []
    lifted = "" if blow.maneuver.extra_successes else f"a {blow.maneuver.name} gains none"
    return [Modifier("C-EXTRA", "extra successes", net - 1, lifted=lifted)]


def damage_roll(fight: Fight, who: str, dice: list[Modifier]) -> Roll:
    if (short := 1 - total(drop(dice, fight.dropped), "trait", "pool")) > 0:
        dice = [*dice, Modifier("C-DAMAGE-ROLL", "at least one die", short)]
    return rolls.build(fight, who, "damage", dice)


def soak_dice(fight: Fight, who: Combatant, kind: str) -> list[Modifier]:
    sheet, dice = who.sheet, []
    finished = "soak" in sheet.traits
    usual = ("bashing", "lethal") if finished else _STAMINA_SOAKS.get(sheet.kind)
    if kind in (sheet.soaks or usual or ("bashing", "lethal")):
        dice += trait_dice("C-SOAK", who, "soak" if finished else "stamina")
    if who.dots("fortitude") and sheet.kind != "mortal" and not (finished and dice):
        dice += trait_dice("C-SOAK", who, "fortitude")
    if (armor := fight.state.armor(who)) and armor.against(kind):
        dice.append(Modifier(style(fight).ids.armor, armor.name, armor.against(kind)))
    return dice + flag_bonus(who, "soak") + by_hand(fight.command.number("soak"))


def soak_roll(fight: Fight, name: str, dice: list[Modifier], difficulty: int = 6) -> Roll | None:
    roll = rolls.build(fight, name, "soak", dice, difficulty)
    return roll if roll.pool and fight.applies("C-SOAK") else None


def halving(fight: Fight, who: Combatant, kind: str) -> str:
    """When this damage is halved: `after-soak`, `before-soak` or `off`."""
    if kind == "bashing" and who.vampire and fight.applies("C-HALVE"):
        return str(fight.setting("halve_bashing"))
    return "off"


def levels_left(dealt: int, soaked: int, halved: str) -> int:
    left = (dealt // 2 if halved == "before-soak" else dealt) - soaked
    return 0 if left <= 0 else left // 2 if halved == "after-soak" else left


def marked_as(who: Combatant, kind: str) -> str:
    """Fangs and claws are no worse to living flesh than a blade."""
    return "lethal" if kind == "aggravated" and harm.living(who) else kind


def daze_threshold(who: Combatant) -> int:
    return who.dots("stamina") + (0 if harm.living(who) else 2)


def soak_and_mark(fight: Fight, name: str, dealt: int, kind: str, dice: list[Modifier]) -> int:
    """Returns what got past the soak, before any halving."""
    who = fight[name]
    halved = halving(fight, who, kind)
    roll = soak_roll(fight, name, dice) if dealt else None
    soaked = rolls.throw(fight, roll).successes if roll else 0
    levels = levels_left(dealt, soaked, halved)
    sum_ = f"{dealt} {kind} - {soaked} soaked" if roll else f"{dealt} {kind}, with no soak"
    how = "" if halved == "off" else f", halved {halved.replace('-', ' ')} (C-HALVE)"
    fight.whisper(f"{sum_}{how} = {levels}", tone="sum", rule="C-SOAK")
    mark(fight, name, levels, kind)
    return max(0, dealt - soaked)


def mark(fight: Fight, name: str, levels: int, kind: str) -> None:
    if levels:
        health.wound(fight, name, levels, marked_as(fight[name], kind))
    else:
        fight.report(f"{name} takes no damage.", name, tone="outcome")


def deal(fight: Fight, blow: Blow, net: int) -> None:
    """Everything that a hit by `net` successes does to the target's health."""
    land(fight, blow, roll_damage(fight, blow, net))


def roll_damage(fight: Fight, blow: Blow, net: int) -> int:
    if fight.command.has("levels"):
        return 0
    dice = damage_dice(fight, blow) + extra_successes(blow, net)
    return rolls.throw(fight, damage_roll(fight, blow.attacker, dice)).successes


def land(fight: Fight, blow: Blow, dealt: int) -> None:
    name, kind = blow.target, damage_type(fight, blow)
    if fight.command.has("levels"):
        through = fight.command.number("levels")
        fight.whisper(f"Overruled: it deals {through}.", tone="overruled", rule="ST-RESULT")
        mark(fight, name, through, kind)
    else:
        through = soak_and_mark(fight, name, dealt, kind, soak_dice(fight, fight[name], kind))
        style(fight).after_soak(fight, name, kind, dealt)
    if is_staking(fight, blow) and through >= STAKING_LEVELS:
        harm.meet_fate(fight, name, "staked", "C-STAKE")
    _daze(fight, name, through)


def _daze(fight: Fight, name: str, through: int) -> None:
    who, rule = fight[name], style(fight).ids.dazed
    if through > daze_threshold(who) and not who.down and fight.applies(rule):
        fight.flag(name, Flag("dazed", since=fight.round, rule=rule))
        fight.whisper(
            f"{through} past the soak is over {daze_threshold(who)}", tone="sum", rule=rule
        )
        fight.announce(f"{name} is dazed.", name, tone="outcome", rule=rule)
