"""Initiative, and what happens as rounds and turns begin and end."""

from nightfray.rules.classic import economy, footing, hazards, health, holds
from nightfray.rules.classic.style import style
from nightfray.rules.core.combatant import Combatant, Place
from nightfray.rules.core.edition import RoundRules
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import Modifier, flag_bonus, spell_out, total
from nightfray.rules.core.questions import Roll
from nightfray.rules.core.traits import title

RULE = "C-INITIATIVE"
FIXED_DIE = 6


def initiative(fight: Fight, names: list[str]) -> dict[str, Place]:
    places, group_dice = {}, dict[str, int]()
    for name in names:
        who = fight[name]
        parts = _rating(fight, who)
        group = who.memory.get("group", name)
        rating, die = total(parts, "initiative"), group_dice.get(group) or _die(fight, who, parts)
        group_dice[group] = die
        if fight.setting("initiative") == "once":
            fight.stock(name, "initiative die", die)
        first = fight.round == 1 and who.has("first-strike")
        places[name] = Place(rating + die, rating, tier=int(first))
        sum_ = f"{name}: {spell_out(parts, 'initiative')}, die {die:+d} = {rating + die}"
        fight.report(sum_ + (", and first by ambush" if first else ""), name, tone="sum", rule=RULE)
    return places


def _rating(fight: Fight, who: Combatant) -> list[Modifier]:
    finished = "init" in who.sheet.traits
    traits = ("init",) if finished else ("dexterity", "wits")
    parts = [Modifier(RULE, title(trait), who.dots(trait), "initiative") for trait in traits]
    if style(fight).celerity_initiative and who.dots("celerity") and not finished:
        dots = who.dots("celerity") - who.turn.extra
        parts.append(Modifier(style(fight).ids.celerity, "Celerity", dots, "initiative"))
    if penalty := health.penalty(who):
        parts.append(Modifier("C-TRACK", "wounded", penalty, "initiative"))
    return parts + flag_bonus(who, "initiative", "initiative")


def _die(fight: Fight, who: Combatant, parts: list[Modifier]) -> int:
    mode = fight.setting("initiative")
    if mode == "fixed":
        return FIXED_DIE
    if mode == "once" and who.stock("initiative die"):
        return who.stock("initiative die")
    if who.down:
        return 0
    return fight.roll(Roll(who.name, "initiative", 1, target=0, modifiers=tuple(parts))).successes


def _round_began(fight: Fight) -> None:
    for name in fight.state.order:
        hazards.scorch(fight, name)
    if fight.setting("declarations"):
        economy.ask_declarations(fight)


def _round_ended(fight: Fight) -> None:
    for who in fight.state.in_order():
        if who.flags and (not who.turn.passed or who.turn.delayed):
            footing.recover(fight, who.name)


def _turn_began(fight: Fight, name: str) -> None:
    footing.offer_to_shake_off(fight, name)
    holds.on_turn(fight, name)


ROUNDS = RoundRules(
    initiative, True, _round_began, _round_ended, _turn_began, footing.use_idle_action
)
