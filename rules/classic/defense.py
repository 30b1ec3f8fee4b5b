"""Choosing a defense, and rolling it."""

from msgspec.structs import replace

from nightfray.rules.classic import economy, rolls, willpower
from nightfray.rules.classic.style import Attempt, Blow, style
from nightfray.rules.core import text
from nightfray.rules.core.actions import inability
from nightfray.rules.core.combatant import Combatant, Flag
from nightfray.rules.core.defending import defense_choice, settle_defense
from nightfray.rules.core.engagement import holder_of
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, by_hand
from nightfray.rules.core.questions import Barred, Choice, Roll

# A dodge shared among attackers: its successes, and in `how`, how many it may still meet.
BANK = "dodging"


def defend(fight: Fight, blow: Blow, *, insist: bool = True) -> Blow:
    """The blow with its defense chosen and paid for."""
    blow = replace(blow, defense=settle_defense(fight, _choice(fight, blow), insist=insist))
    if blow.defense == "none" or banked(fight, blow):
        return blow
    slot = economy.pay_for_defense(fight, blow)
    if slot is None:
        return replace(blow, defense="none")
    if fight.command.has("defense-willpower") and insist:
        willpower.spend_on_roll(fight, blow.target)
    return replace(blow, defense_slot=slot)


def banked(fight: Fight, blow: Blow) -> Flag | None:
    return fight[blow.target].flag(BANK) if blow.defense == "dodge" else None


def _choice(fight: Fight, blow: Blow) -> Choice:
    who, given = fight[blow.target], fight.command.word("defense")
    options, barred, worth = {"none": "keep the action"}, [], {}
    rule, defenseless = _defenseless(fight, blow, who)
    for name in style(fight).defenses:
        trial = replace(blow, defense=name)
        if bar := Barred(name, rule, defenseless) if defenseless else _bar(fight, trial):
            barred.append(bar)
        elif bank := banked(fight, trial):
            options[name] = f"{text.successes(bank.amount)} left of a shared dodge"
            worth[name] = float("inf")
        elif given and name != given:
            options[name] = ""
        elif (roll := _trial_roll(fight, trial)).pool or roll.automatic:
            options[name] = f"{text.dice(roll.pool)} at {roll.difficulty}"
            worth[name] = roll.pool * (10 - roll.target)
        else:
            reason = f"{who.name} has no dice left to {name} with"
            barred.append(Barred(name, rolls.emptied_by(roll), reason))
    spare = economy.can_spare_a_defense(fight, who) or who.has(BANK)
    sensible = max(worth, key=worth.__getitem__) if worth and spare else "none"
    return defense_choice(fight, who.name, options, barred, sensible)


def _trial_roll(fight: Fight, blow: Blow) -> Roll:
    slot = economy.next_action(fight, fight[blow.target], blow.defense)[0]
    return defense_roll(fight, replace(blow, defense_slot=slot))


def _bar(fight: Fight, blow: Blow) -> Barred | None:
    who, defense = fight[blow.target], style(fight).defenses[blow.defense]
    rule, reason = defense.rule, defense.bar(fight, blow)
    if not reason and not (who.turn.left or who.turn.full_defense or banked(fight, blow)):
        rule, reason = "C-DEFENSE", f"{who.name} has no action left to defend with"
    return Barred(blow.defense, rule, reason) if reason else None


def _defenseless(fight: Fight, blow: Blow, who: Combatant) -> tuple[str, str]:
    ids = style(fight).ids
    if reason := inability(who) or style(fight).sitting_duck(fight, who):
        return ids.immobile, reason
    if blow.free:
        return blow.edge[0].rule, f"{who.name} is caught unawares"
    if who.has("dazed"):
        return ids.dazed, f"{who.name} is dazed"
    if holder_of(who) and (hold := who.flag("held")):
        return hold.rule, f"{who.name} is held and can only struggle"
    return "", ""


def defense_roll(fight: Fight, blow: Blow) -> Roll:
    who, command = fight[blow.target], fight.command
    skill = style(fight).defenses[blow.defense].skill(who)
    attempt = Attempt(fight, who, "defense", ("dexterity", skill))
    dice = rolls.shared_pool(attempt, blow.defense_slot)
    dice.append(Modifier(style(fight).defenses[blow.defense].rule, blow.defense, 0))
    dice += [modifier for rule in style(fight).defense for modifier in rule(attempt, blow)]
    dice += rolls.specialty(fight, "defense-specialty") + by_hand(command.number("defense-dice"))
    dice += by_hand(command.number("defense-diff"), "difficulty")
    dice = rolls.within_cap(attempt, blow.defense_slot, dice)
    dice += [willpower.bought(fight)] if command.has("defense-willpower") else []
    return rolls.build(fight, who.name, "defense", dice)


def turned_aside(fight: Fight, blow: Blow, attack: int) -> int:
    """The successes that the defense sets against an attack's."""
    if blow.defense == "none":
        return 0
    if bank := banked(fight, blow):
        return _draw_on(fight, blow.target, bank, attack)
    attackers = fight.command.number("against", 1) if blow.defense == "dodge" else 1
    riposte = style(fight).defenses[blow.defense].riposte
    if not attack and attackers == 1 and not (riposte and riposte(fight, blow)):
        return 0
    rolled = rolls.throw(fight, defense_roll(fight, blow)).successes
    if attackers == 1:
        return rolled
    shared = Flag(BANK, fight.round, amount=rolled, how=str(attackers), rule="DA-DODGE-MANY")
    return _draw_on(fight, blow.target, shared, attack)


def _draw_on(fight: Fight, name: str, bank: Flag, attack: int) -> int:
    spent = min(bank.amount, attack)
    left, attackers = bank.amount - spent, int(bank.how or 1) - 1
    if attackers:
        fight.flag(name, replace(bank, amount=left, how=str(attackers)))
    else:
        fight.unflag(name, BANK)
    line = f"{name}'s shared dodge gives {text.successes(spent)}; {left} left."
    fight.report(line, name, rule=bank.rule)
    return spent
