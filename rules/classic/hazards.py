"""Harm that comes from no attack: direct damage, fire, sun and falls. And healing by fiat."""

from msgspec.structs import replace

from nightfray.rules.classic import damage, health, rolls
from nightfray.rules.classic.style import style
from nightfray.rules.core import actions, harm
from nightfray.rules.core.combatant import Flag
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, trait_dice

FIRES = {"candle": 3, "torch": 5, "fire": 7, "hearth": 7, "pyre": 9, "molten": 10}
SUNS = {"twilight": 3, "clothed": 5, "window": 7, "overcast": 9, "sun": 10}
DEADLY_FALL = 100


def direct_damage(fight: Fight) -> None:
    command = fight.command
    if command.has("levels") == command.has("dice"):
        raise Invalid("give either levels or dice, as in: damage Bo 3 lethal")
    if not command.has("type"):
        raise Invalid("say which damage: bashing, lethal or aggravated")
    kind, levels = command.word("type"), command.number("levels")
    for name in command.who:
        who = fight[name]
        actions.lose_poise(fight, name)
        if command.has("dice"):
            soak = damage.soak_dice(fight, who, kind)
            _roll_and_soak(fight, name, command.number("dice"), kind, soak)
            continue
        halved = damage.halving(fight, who, kind) != "off" and not command.has("raw")
        if halved:
            fight.report(f"{levels} bashing is halved for a vampire.", name, rule="C-HALVE")
        if left := levels // 2 if halved else levels:
            health.wound(fight, name, left, kind)
        else:
            damage.mark(fight, name, 0, kind)


def _roll_and_soak(fight: Fight, name: str, dice: int, kind: str, soak: list[Modifier]) -> None:
    pool = [Modifier("C-DAMAGE-ROLL", kind, dice, "trait")]
    dealt = rolls.throw(fight, damage.damage_roll(fight, name, pool)).successes
    damage.soak_and_mark(fight, name, dealt, kind, soak)


def heal(fight: Fight) -> None:
    for name in fight.command.who:
        harm.heal_by_fiat(fight, name)
        health.get_back_up(fight, name)


def fall(fight: Fight) -> None:
    name, feet = fight.actor, fight.command.number("feet")
    if feet < 10:
        raise Invalid("say how many feet, from 10 up: fall Ana 30")
    fight.announce(f"{name} falls {feet} feet.", name, tone="action", rule="C-FALL")
    kind = "lethal" if feet >= DEADLY_FALL else "bashing"
    soak = damage.soak_dice(fight, fight[name], kind)
    if feet >= DEADLY_FALL:
        armor = style(fight).ids.armor
        soak = [
            replace(it, label=f"half {it.label}", amount=it.amount // 2) if it.rule == armor else it
            for it in soak
        ]
    _roll_and_soak(fight, name, min(feet, DEADLY_FALL) // 10, kind, soak)


def burn(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    source = command.word("source", "fire")
    if source in SUNS and not fight[name].vampire:
        fight.forbid("C-BURN", f"the sun does {name} no harm")
    fight.stock(name, "heat", command.number("diff", (FIRES | SUNS)[source]))
    how = "sun" if source in SUNS else "fire"
    fight.flag(name, Flag("burning", how=how, amount=command.number("levels", 1), rule="C-BURN"))
    scorch(fight, name)


def scorch(fight: Fight, name: str) -> None:
    """One round's burning."""
    who = fight[name]
    flames = who.flag("burning")
    if flames is None or who.has("dead"):
        return
    fight.announce(
        f"{name} burns in the {flames.how or 'fire'}.", name, tone="action", rule="C-BURN"
    )
    dice = trait_dice("C-BURN", who, *style(fight).fire_soak(who))
    roll = damage.soak_roll(fight, name, dice, who.stock("heat") or FIRES["fire"])
    soaked = rolls.throw(fight, roll).successes if roll else 0
    if (levels := (flames.amount or 1) - soaked) > 0:
        health.wound(fight, name, levels, "aggravated", "C-BURN")
    else:
        damage.mark(fight, name, 0, "aggravated")
