"""What blood and Willpower buy: healing, strength, claws, feeding and a grip on the Beast."""

from collections.abc import Callable

from msgspec.structs import replace

from nightfray.rules.classic import blood, economy, footing, health, rolls, willpower
from nightfray.rules.classic.style import style
from nightfray.rules.core import actions, engagement, harm, text
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.flags import last_round
from nightfray.rules.core.traits import PHYSICAL

MOST_A_ROUND = 3
DYING_AT = 5
HIGHEST_TRAIT = 10
SURGE_ROUNDS = 3


def spend(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    if not command.has("blood") and not command.has("willpower"):
        raise Invalid("say what to spend: blood=1 or willpower=1")
    if command.has("willpower"):
        willpower.spend(fight, name, points=command.number("willpower"))
    if command.has("blood"):
        blood.pay(fight, name, command.number("blood"))


def mend(fight: Fight) -> None:
    name, before = fight.actor, fight[fight.actor].health
    points = min(fight.command.number("levels", 1), before.of("lethal") + before.of("bashing"))
    if not points:
        if not before.of("aggravated"):
            raise Invalid(f"{name} has nothing to mend")
        fight.forbid("C-HEAL", "aggravated damage heals only between fights")
        points = 1
    turn = fight[name].turn
    busy = fight.command.has("acting") or (turn.begun and not turn.count("resting"))
    # The wound closes as the blood is spent, so the last point does not bring torpor.
    after, healed = harm.take_off(before, points, ["lethal", "bashing", "aggravated"])
    fight.mark(name, after)
    blood.pay(fight, name, points, "to heal")
    if busy:
        fight.mark(name, before)
        if not _heals_while_acting(fight, name):
            health.check_drained(fight, name)
            return
        fight.mark(name, after)
    else:
        economy.take_the_round(fight, name)
        fight.count(name, "resting")
    seen = harm.seen_change(name, before, after)
    fight.report(f"{name} heals {healed}.", name, tone="outcome", rule="C-HEAL", seen_as=seen)
    health.get_back_up(fight, name)


def _heals_while_acting(fight: Fight, name: str) -> bool:
    result = rolls.throw(fight, rolls.plain(fight, name, "mend", ("stamina", "survival"), 8))
    if not result.successes:
        fight.report(f"{name}'s blood is wasted.", name, tone="outcome", rule="C-HEAL")
    if result.outcome == "botch":
        fight.stock(name, "blood", max(0, fight[name].stock("blood") - 1))
        fight.report(f"{name} loses 1 more blood.", name, rule="C-HEAL")
        health.wound(fight, name, 1, "bashing", "C-HEAL")
    return bool(result.successes)


def boost(fight: Fight) -> None:
    name = fight.actor
    wanted = {trait: dots for trait in PHYSICAL if (dots := fight.command.number(trait))}
    if not wanted:
        raise Invalid("say what to raise: str=1, dex=1 or sta=1")
    blood.pay(fight, name, sum(wanted.values()), "on their body")
    for trait, dots in wanted.items():
        who = fight[name]
        if who.dots(trait) + dots > HIGHEST_TRAIT:
            fight.forbid("C-BOOST", f"{trait.title()} cannot go over {HIGHEST_TRAIT}")
        lasting = who.sheet.traits.get(trait, 2) + who.amount(f"{trait}-boost")
        for_scene = max(0, min(dots, blood.allowance(fight, who).trait_maximum + 1 - lasting))
        _raise(fight, name, Flag(f"{trait}-boost", trait=trait, rule="C-BOOST"), for_scene)
        until = last_round(fight, SURGE_ROUNDS)
        fleeting = Flag(f"{trait}-surge-{until}", until, trait=trait, rule="C-BOOST")
        _raise(fight, name, fleeting, dots - for_scene)
        line = f"{name}'s {trait.title()} is {fight[name].dots(trait)}."
        fight.report(line, name, rule="C-BOOST")


def _raise(fight: Fight, name: str, flag: Flag, dots: int) -> None:
    if dots:
        fight.flag(name, replace(flag, amount=fight[name].amount(flag.name) + dots))


def feed(fight: Fight) -> None:
    name, victim = fight.actor, engagement.bitten_by(fight, "C-FEED")
    economy.check_able(fight, name)
    allowed = MOST_A_ROUND - fight[name].turn.count("fed")
    points = fight.command.number("blood", max(allowed, 1))
    if points > allowed:
        fight.forbid("C-FEED", f"{name} can drink only {MOST_A_ROUND} blood a round")
    points = min(points, fight[victim].stock("blood"))
    if not points:
        raise Invalid(f"{victim} has no blood left")
    if not fight[name].turn.begun:
        economy.take_action(fight, name, "other")
    fight.count(name, "fed", points)
    blood.gain(fight, name, points)
    fight.stock(victim, "blood", fight[victim].stock("blood") - points)
    seen = f"{name} feeds on {victim}."
    line = (
        f"{name} drinks {points} blood from {victim}, who has {fight[victim].stock('blood')} left."
    )
    fight.report(line, name, victim, tone="action", rule="C-FEED", seen_as=seen)
    _bleed(fight, victim)


def _bleed(fight: Fight, name: str) -> None:
    who = fight[name]
    if who.sheet.kind in ("vampire", "ghoul"):
        health.check_drained(fight, name)
    elif not who.stock("blood"):
        harm.meet_fate(fight, name, "dead", "C-FEED")
    elif who.stock("blood") <= DYING_AT and not who.has("dying"):
        fight.flag(name, Flag("dying", rule="C-FEED"))
        fight.announce(f"{name} is dying of blood loss.", name, tone="wound", rule="C-FEED")


def check_discipline(fight: Fight, name: str, discipline: str, dots: int, rule: str) -> None:
    economy.check_able(fight, name)
    if fight[name].dots(discipline) < dots:
        fight.forbid(rule, f"{name} needs {discipline.title()} {dots}")


def _claws(fight: Fight, name: str) -> None:
    check_discipline(fight, name, "protean", 2, "C-CLAWS")
    if fight[name].has("claws"):
        raise Invalid(f"{name} has claws already")
    blood.pay(fight, name, 1, "on claws")
    fight.flag(name, Flag("claws", since=fight.round + 1, rule="C-CLAWS"))
    fight.announce(f"{name} grows claws, ready next round.", name, rule="C-CLAWS")


def _ignore_wounds(fight: Fight, name: str) -> None:
    willpower.spend_on_roll(fight, name, "to ignore their wounds")
    fight.flag(name, Flag("unflinching", fight.round, rule=willpower.RULE))


def _control(fight: Fight, name: str) -> None:
    if not fight[name].has("frenzy"):
        raise Invalid(f"{name} is not in frenzy")
    willpower.spend(fight, name, "for a round of control")
    fight.flag(name, Flag("in-control", fight.round, rule="C-FRENZY"))


def _pick_up(fight: Fight, name: str) -> None:
    if not fight[name].has("disarmed"):
        raise Invalid(f"{name} is not disarmed")
    economy.check_able(fight, name)
    actions.note_timing(fight, name)
    economy.take_action(fight, name, "other")
    fight.unflag(name, "disarmed")
    rule = style(fight).maneuvers["disarm"].rule
    fight.announce(f"{name} picks up their weapon.", name, rule=rule)


Use = Callable[[Fight, str], None]
USES: dict[str, Use] = {
    "claws": _claws,
    "willpower": willpower.steel,
    "ignore-wounds": _ignore_wounds,
    "shake-off": footing.shake_off,
    "control": _control,
    "pick-up": _pick_up,
}


def use(uses: dict[str, Use], fight: Fight) -> None:
    power = fight.command.word("power")
    if power not in uses:
        raise text.unknown("power", power, uses)
    uses[power](fight, fight.actor)
