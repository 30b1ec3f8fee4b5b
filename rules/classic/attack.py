"""The attack procedure: attack roll, defense roll, damage roll, soak roll."""

from msgspec.structs import replace

from nightfray.rules.classic import damage, defense, economy, rolls, weapons, willpower
from nightfray.rules.classic.style import Attempt, Blow, style
from nightfray.rules.core import actions, engagement
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight, Pause
from nightfray.rules.core.modifiers import Modifier, by_hand
from nightfray.rules.core.questions import Result, Roll
from nightfray.rules.core.targets import check_targets, remember_cover, verdict

_SIDES = {"flank": "from the flank", "shield-flank": "from the shield side", "rear": "from behind"}


def attack(fight: Fight) -> None:
    blow = prepare(fight)
    (blow.maneuver.procedure or exchange)(fight, blow)
    actions.after_blow(fight)
    actions.lose_poise(fight, blow.attacker)


def prepare(fight: Fight) -> Blow:
    """Check and pay for the attack, and settle all that comes before its dice."""
    blow = _intended(fight)
    _check(fight, blow)
    blow = style(fight).approach(fight, blow)
    if not blow.free:
        actions.note_timing(fight, blow.attacker)
        blow = replace(blow, slot=economy.take_action(fight, blow.attacker, blow.maneuver.name))
    blow = replace(blow, edge=blow.edge + weapons.take_aim_off(fight, blow))
    _close_in(fight, blow)
    if fight.command.has("willpower"):
        willpower.spend_on_roll(fight, blow.attacker)
    return blow


def _intended(fight: Fight) -> Blow:
    command = fight.command
    attacker, target, *others = command.who
    maneuver, weapon = weapons.arm(fight, actions.as_able(fight[attacker]))
    if others and not maneuver.share:
        raise Invalid(f"a {maneuver.name} has one target")
    side, range_ = command.word("side", "front"), command.word("range", "normal")
    return Blow(attacker, target, maneuver, weapon, side, command.word("at"), range_)


def _check(fight: Fight, blow: Blow) -> None:
    who = actions.as_able(fight[blow.attacker])
    check_targets(fight, "C-OVERFLOW")
    economy.check_able(fight, who.name)
    if who.turn.full_defense:
        fight.forbid("C-FULL-DEFENSE", f"{who.name} is only defending this round")
    hold = who.flag("held")
    if hold and not (hold.how == blow.maneuver.name == "clinch" and hold.by == blow.target):
        rule = hold.rule or style(fight).maneuvers["grapple"].rule
        fight.forbid(rule, f"{who.name} is held and can only struggle")
    for check in (*style(fight).checks, *blow.maneuver.needs):
        check(fight, blow)


def _close_in(fight: Fight, blow: Blow) -> None:
    targets = fight.command.who[1:]
    fight.announce(
        describe(fight, blow), blow.attacker, *targets, tone="action", rule=blow.maneuver.rule
    )
    fight.remember(blow.attacker, "target", blow.target)
    remember_cover(fight)
    for target in targets:
        actions.keep_poise(fight, blow.attacker, target)
    if blow.close:
        engagement.engage(fight, blow.attacker, blow.target)


def describe(fight: Fight, blow: Blow) -> str:
    words = [blow.attacker, blow.maneuver.does, " and ".join(fight.command.who[1:])]
    words += [f"with the {blow.weapon.name}"] if blow.weapon else []
    words += [_SIDES[blow.side]] if blow.side in _SIDES else []
    return " ".join(words) + (f", aiming at the {blow.at}." if blow.at else ".")


def attack_dice(fight: Fight, blow: Blow) -> tuple[Attempt, list[Modifier]]:
    who, command = actions.as_able(fight[blow.attacker]), fight.command
    attempt = Attempt(fight, who, "attack", (blow.maneuver.attribute, blow.skill))
    dice = rolls.shared_pool(attempt, blow.slot)
    dice += [modifier for rule in style(fight).attack for modifier in rule(attempt, blow)]
    dice += rolls.specialty(fight)
    dice += by_hand(command.number("dice")) + by_hand(command.number("diff"), "difficulty")
    return attempt, dice


def attack_roll(fight: Fight, blow: Blow) -> Roll:
    attempt, dice = attack_dice(fight, blow)
    return finish_roll(attempt, blow, dice, with_willpower=fight.command.has("willpower"))


def finish_roll(
    attempt: Attempt, blow: Blow, dice: list[Modifier], *, with_willpower: bool
) -> Roll:
    fight = attempt.fight
    dice = rolls.within_cap(attempt, blow.slot, dice)
    dice += [willpower.bought(fight)] if with_willpower else []
    roll = rolls.build(fight, blow.attacker, "attack", dice)
    return replace(roll, calls=("tens",)) if style(fight).tens_matter(fight, blow) else roll


def check_pool(fight: Fight, roll: Roll) -> None:
    if not roll.pool:
        fight.forbid(rolls.emptied_by(roll), f"{roll.who} has no dice left to roll")


def hits_unrolled(fight: Fight, blow: Blow) -> str:
    ids = style(fight).ids
    duck = style(fight).sitting_duck(fight, fight[blow.target])
    # Whoever has a defense was able when they chose it, though it took their last Willpower.
    return duck if blow.defense == "none" and fight.applies(ids.immobile) else ""


def meet(fight: Fight, blow: Blow) -> Blow:
    """The blow as its target meets it: defended against, and perhaps seen coming."""
    try:
        return style(fight).notice(fight, defense.defend(fight, blow))
    except Pause:
        # An attack with no dice is refused now, or it would be after its first question.
        check_pool(fight, attack_roll(fight, blow))
        raise


def exchange(fight: Fight, blow: Blow) -> None:
    blow = meet(fight, blow)
    strike(fight, blow, attack_roll(fight, blow))


def strike(fight: Fight, blow: Blow, roll: Roll) -> None:
    follow_through(fight, blow, clash(fight, blow, swing(fight, blow, roll)))


def swing(fight: Fight, blow: Blow, roll: Roll) -> Result:
    if reason := hits_unrolled(fight, blow):
        line = f"No roll is needed: {reason}."
        fight.report(line, blow.target, rule=style(fight).ids.immobile)
        return Result(1, "success")
    return throw_attack(fight, blow, roll)


def throw_attack(fight: Fight, blow: Blow, roll: Roll) -> Result:
    check_pool(fight, roll)
    result = rolls.throw(fight, roll)
    if result.outcome == "botch":
        fight.announce(f"{blow.attacker} botches!", blow.attacker, tone="outcome", rule="C-BOTCH")
    return result


def clash(fight: Fight, blow: Blow, attack: Result) -> int:
    net = net_successes(fight, blow, attack.successes)
    style(fight).after_defense(fight, blow, attack)
    return net


def net_successes(fight: Fight, blow: Blow, attack: int) -> int:
    """Set the defense against the attack, and say how it came out."""
    defended = defense.turned_aside(fight, blow, attack)
    net = verdict(fight, attack - defended)
    attacker, target = blow.attacker, blow.target
    if blow.defense != "none":
        fight.report(
            f"{attack} - {defended} = {net} net", attacker, target, tone="sum", rule="C-DEFENSE"
        )
    if net > 0:
        fight.announce(f"{target} is hit.", target, tone="hit")
    elif attack and blow.defense != "none":
        made = style(fight).defenses[blow.defense]
        fight.announce(f"{target} {made.does}.", target, tone="outcome", rule=made.rule)
    else:
        fight.announce(f"{attacker} misses.", attacker, tone="outcome")
    if net < 0:
        _riposte(fight, blow, -net)
    return net


def follow_through(fight: Fight, blow: Blow, net: int) -> None:
    if net <= 0:
        return
    if blow.maneuver.damage != "none":
        damage.deal(fight, blow, net)
    for effect in blow.maneuver.effects:
        effect(fight, blow)


def _riposte(fight: Fight, blow: Blow, surplus: int) -> None:
    made = style(fight).defenses.get(blow.defense)
    weapon = made.riposte(fight, blow) if made and made.riposte else None
    if made and weapon:
        line = f"{blow.attacker} runs onto the {weapon.name}."
        fight.announce(line, blow.attacker, tone="outcome", rule=made.rule)
        back = Blow(blow.target, blow.attacker, style(fight).maneuvers["strike"], weapon)
        # Every surplus success is a die, where an attack's first only makes the hit.
        strike_back(fight, back, surplus + 1)


def strike_back(fight: Fight, blow: Blow, net: int) -> None:
    """Damage that goes the other way, to which the attacker's own options do not apply."""
    command = fight.command
    fight.command = replace(command, options={"private": ""} if command.has("private") else {})
    damage.deal(fight, blow, net)
    fight.command = command
