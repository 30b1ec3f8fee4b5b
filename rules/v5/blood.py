"""The Blood and the Beast: Rouse checks, mending, feeding, frenzy, Stains and Remorse."""

from msgspec.structs import replace

from nightfray.rules.core import actions, engagement, harm
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import Rewritten
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, by_hand
from nightfray.rules.core.questions import Roll
from nightfray.rules.v5 import dice, economy, pools, potency, tracks, wounds
from nightfray.rules.v5.throwing import MOST_HUNGER, set_hunger

ROUSE = "V5-ROUSE"
HUNGER_FRENZY = 4


def check_can_rouse(fight: Fight, name: str) -> None:
    who = fight[name]
    if who.sheet.kind not in ("vampire", "ghoul"):
        fight.forbid(ROUSE, f"{name} has no vampiric Blood to rouse")
    if who.stock("hunger") >= MOST_HUNGER:
        fight.forbid(ROUSE, f"at Hunger {MOST_HUNGER}, {name} cannot rouse the Blood")


def rouse_checks(fight: Fight, name: str, checks: int = 1, level: int = 0) -> int:
    """Roll them now; returns the failures, which `grow_hungry` takes after the effect."""
    who = fight[name]
    if not who.vampire:
        return 0
    pool = [Modifier(ROUSE, "Rouse", 1, "trait")]
    if 0 < level <= potency.of(fight, who).reroll_up_to:
        pool.append(Modifier("V5-POTENCY", "Blood Potency", 1))
    check = Roll(name, "rouse", len(pool), 1, modifiers=tuple(pool), calls=("check",))
    return sum(not fight.roll(check).successes for _ in range(checks))


def grow_hungry(fight: Fight, name: str, failures: int) -> None:
    hunger = fight[name].stock("hunger") + failures
    if failures and fight[name].stock("hunger") < MOST_HUNGER:
        set_hunger(fight, name, hunger, ROUSE)
    if hunger > MOST_HUNGER:
        resist_frenzy(fight, name, HUNGER_FRENZY)


def rouse(fight: Fight) -> None:
    name = fight.actor
    if not fight[name].vampire:
        raise Invalid(f"{name} has no Hunger")
    if not fight.command.has("forced"):
        check_can_rouse(fight, name)
    fight.report(f"{name} rouses the Blood.", name, tone="action", rule=ROUSE)
    if fight[name].stock("hunger") >= MOST_HUNGER:
        resist_frenzy(fight, name, HUNGER_FRENZY)
        return
    checks, level = fight.command.number("checks", 1), fight.command.number("level")
    grow_hungry(fight, name, rouse_checks(fight, name, checks, level))


def surge_dice(fight: Fight, name: str, option: str = "surge") -> list[Modifier]:
    if not fight.command.has(option):
        return []
    return [Modifier("V5-SURGE", "Blood Surge", potency.of(fight, fight[name]).surge)]


def check_surge(fight: Fight, name: str, option: str = "surge") -> None:
    if fight.command.has(option):
        if not fight[name].vampire:
            fight.forbid("V5-SURGE", f"{name} is no vampire")
        check_can_rouse(fight, name)


def pay_surge(fight: Fight, name: str, option: str = "surge") -> int:
    return rouse_checks(fight, name) if fight.command.has(option) else 0


def mend(fight: Fight) -> None:
    name, rule = fight.actor, "V5-MEND"
    who = fight[name]
    mendable = who.health.of("superficial") - who.stock("defied")
    if not who.health.filled:
        raise Invalid(f"{name} has nothing to mend")
    if not who.vampire or who.has("dead", "torpor"):
        fight.forbid(rule, f"{name} cannot mend")
    if mendable <= 0:
        fight.forbid(rule, "those wounds heal only between fights")
    if who.turn.count("mended"):
        fight.forbid(rule, f"{name} has already mended this round")
    check_can_rouse(fight, name)
    failures = rouse_checks(fight, name)
    points = min(potency.of(fight, who).mend, mendable) if mendable > 0 else 1
    after, healed = harm.take_off(who.health, points, tracks.LIGHTEST_FIRST)
    fight.mark(name, after)
    fight.count(name, "mended")
    seen = harm.seen_change(name, who.health, after)
    fight.report(f"{name} mends {healed}.", name, tone="outcome", rule=rule, seen_as=seen)
    wounds.get_back_up(fight, name)
    grow_hungry(fight, name, failures)


def feed(fight: Fight) -> None:
    rule = "V5-BITE"
    name, victim = fight.actor, engagement.bitten_by(fight, rule)
    economy.check_able(fight, name)
    bite = fight[victim].flag("bitten")
    if fight[name].turn.count("fed") or (bite and bite.since >= fight.round):
        fight.forbid(rule, "feeding comes once in each round after the bite")
    actions.note_timing(fight, name)
    actions.spend_action(fight, name)
    fight.count(name, "fed")
    fight.announce(f"{name} feeds on {victim}.", name, victim, tone="action", rule=rule)
    alive = not fight[victim].has("dead")
    if fight[victim].vampire:
        set_hunger(fight, victim, fight[victim].stock("hunger") + 1, rule)
    else:
        wounds.suffer(fight, victim, wounds.Hurt(aggravated=1))
    if fight[name].vampire:
        hunger = fight[name].stock("hunger")
        least = 0 if alive and fight[victim].has("dead") else min(1, hunger)
        set_hunger(fight, name, max(least, hunger - 1), rule)


def frenzy(fight: Fight) -> None:
    if not fight[fight.actor].vampire:
        fight.forbid("V5-FRENZY", f"{fight.actor} has no Beast")
    resist_frenzy(fight, fight.actor, fight.command.number("diff", 3), fight.command.number("dice"))


def resist_frenzy(fight: Fight, name: str, difficulty: int, more: int = 0) -> None:
    who, rule = fight[name], "V5-FRENZY"
    fight.report(f"{name} fights off frenzy.", name, tone="action", rule=rule)
    pool = pools.own_dice(fight, who, "frenzy", ("willpower",))
    pool.insert(1, Modifier(rule, "a third of Humanity", who.dots("humanity") // 3, "trait"))
    roll = pools.build(fight, name, "frenzy", pool + by_hand(more), difficulty, hungry=False)
    outcome = fight.roll(roll).outcome
    if outcome not in dice.WINS:
        fight.flag(name, Flag("frenzy", rule=rule))
        fight.announce(f"{name} is lost to frenzy!", name, tone="outcome", rule=rule)
    elif outcome == "critical":
        fight.report(f"{name} masters the Beast at once.", name, tone="outcome", rule=rule)
    else:
        wounds.lose_turn(fight, name, "resisting", rule)
        fight.report(
            f"{name} masters the Beast, which costs a turn.", name, tone="outcome", rule=rule
        )


def stain(fight: Fight) -> None:
    tracks.stain(fight, fight.actor, fight.command.number("stains", 1))


def remorse(fight: Fight) -> None:
    name, rule = fight.actor, "V5-STAINS"
    who = fight[name]
    if not who.stock("stains"):
        raise Invalid(f"{name} has no Stains")
    pool = [
        Modifier(rule, "free Humanity boxes", tracks.free_humanity(who), "trait"),
        Modifier(rule, "Stains", -who.stock("stains")),
    ]
    roll = pools.build(fight, name, "remorse", pool, 1, hungry=False)
    felt = fight.roll(replace(roll, tens="", calls=())).successes
    fight.stock(name, "stains", 0)
    if felt:
        fight.report(
            f"{name} feels Remorse, and keeps their Humanity.", name, tone="outcome", rule=rule
        )
        return
    humanity = max(0, who.dots("humanity") - 1)
    fight.change(
        Rewritten(name, replace(who.sheet, traits=who.sheet.traits | {"humanity": humanity}))
    )
    fight.report(f"{name}'s Humanity falls to {humanity}.", name, tone="outcome", rule=rule)


def spend(fight: Fight) -> None:
    if not fight.command.has("willpower"):
        raise Invalid(f"say willpower=1; for the Blood, use rouse {fight.actor}")
    tracks.spend_willpower(fight, fight.actor, "", "V5-TRACK", fight.command.number("willpower"))
