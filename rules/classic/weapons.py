"""Which weapon and maneuver an attack means, and keeping the weapon loaded and aimed."""

from nightfray.rules.classic.style import Blow, Maneuver, style
from nightfray.rules.core import text
from nightfray.rules.core.actions import as_able
from nightfray.rules.core.combatant import Combatant
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.gear import Weapon
from nightfray.rules.core.modifiers import Modifier
from nightfray.rules.core.pools import named_weapon

SCOPE_DICE = 2


def usual_maneuver(fight: Fight, who: Combatant, weapon: Weapon | None) -> Maneuver:
    if weapon is None:
        name = "claw" if has_claws(fight, who) else "punch"
    else:
        name = "throw" if weapon.thrown else "shoot" if weapon.ranged else "strike"
    return style(fight).maneuvers[name]


def has_claws(fight: Fight, who: Combatant) -> bool:
    claws = who.flag("claws")
    return claws is not None and claws.since <= fight.round


def arm(fight: Fight, who: Combatant) -> tuple[Maneuver, Weapon | None]:
    named = named_weapon(fight, who)
    hands = [fight.state.wielded(who), fight.state.wielded(who, "offhand")]
    carried = [weapon for weapon in hands if weapon]
    if not fight.command.has("maneuver"):
        weapon = named or next(iter(carried), None)
        return usual_maneuver(fight, who, weapon), weapon
    maneuver = style(fight).maneuvers[fight.command.word("maneuver")]
    if maneuver.damage != "weapon":
        # Of the unarmed maneuvers, only one with no skill of its own can take a weapon.
        return maneuver, None if maneuver.skill else named
    fitting = [weapon for weapon in carried if weapon.ranged == maneuver.ranged]
    return maneuver, named or next(iter(fitting + carried), None)


def needs_weapon(fight: Fight, blow: Blow) -> None:
    who, move, weapon = as_able(fight[blow.attacker]), blow.maneuver, blow.weapon
    if weapon is None and "attack" not in who.sheet.traits:
        lack = "is disarmed" if who.has("disarmed") else "has no weapon"
        fight.forbid(move.rule, f"{who.name} {lack}")
    elif weapon and who.has("disarmed") and weapon.name == who.sheet.gear.get("weapon"):
        if weapon.name != who.sheet.gear.get("offhand"):
            fight.forbid(style(fight).maneuvers["disarm"].rule, f"{who.name} is disarmed")
    shoots = weapon is not None and weapon.ranged and not weapon.thrown
    if weapon and shoots != (move.ranged and move.skill != "athletics"):
        fight.forbid(move.rule, f"the {weapon.name} is no weapon to {move.name} with")


def may_have_weapon(fight: Fight, blow: Blow) -> None:
    if blow.weapon:
        needs_weapon(fight, blow)


def in_off_hand(who: Combatant, weapon: Weapon | None) -> bool:
    gear = who.sheet.gear
    return weapon is not None and gear.get("offhand") == weapon.name != gear.get("weapon")


def loaded(who: Combatant, weapon: Weapon) -> int:
    return who.resources.get(f"ammo {weapon.name}", weapon.clip + weapon.chamber)


def fire(fight: Fight, blow: Blow, shots: int) -> None:
    who, weapon = fight[blow.attacker], blow.weapon
    if weapon is None or not weapon.clip:
        return
    left = loaded(who, weapon)
    if left < shots or not left:
        has = f"has only {text.count(left, 'round')} left" if left else "is not loaded"
        fight.forbid(blow.maneuver.rule, f"{who.name}'s {weapon.name} {has}; reload it")
    fight.stock(who.name, f"ammo {weapon.name}", max(0, left - shots))


def one_shot(fight: Fight, blow: Blow) -> None:
    fire(fight, blow, 1)


def spent_weapon(fight: Fight, who: Combatant) -> Weapon:
    """The weapon that `reload` means."""
    names = [key.removeprefix("ammo ") for key in who.resources if key.startswith("ammo ")]
    fired = [fight.state.weapon(who, name) for name in names]
    for weapon in (named_weapon(fight, who), fight.state.wielded(who), *fired):
        if weapon and loaded(who, weapon) < weapon.clip:
            return weapon
    raise Invalid(f"{who.name} has nothing to reload")


def take_aim_off(fight: Fight, blow: Blow) -> tuple[Modifier, ...]:
    """The dice that aiming gives a ranged attack. Any attack ends the aiming."""
    rounds, rule = fight[blow.attacker].amount("aiming"), style(fight).ids.aim
    fight.unflag(blow.attacker, "aiming")
    if not rounds or blow.close:
        return ()
    scoped = fight.command.has("scope") or (blow.weapon and "scope" in blow.weapon.tags)
    scope = (Modifier(rule, "scope", SCOPE_DICE),) if scoped else ()
    return (Modifier(rule, "aimed", rounds), *scope)
