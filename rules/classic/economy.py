"""The round's actions: declaring them, and paying for attacks and defenses out of them."""

from msgspec.structs import replace

from nightfray.rules.classic import blood, health, rolls, willpower
from nightfray.rules.classic.style import Attempt, Blow, Slot, style
from nightfray.rules.classic.weapons import usual_maneuver
from nightfray.rules.core import limits, text
from nightfray.rules.core.actions import as_able, inability, spend_action
from nightfray.rules.core.combatant import Combatant, Planned, Turn
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import Spent
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.modifiers import total, trait_dice
from nightfray.rules.core.pools import even_split
from nightfray.rules.core.questions import Choice

_WITHOUT_DICE = ("aim", "reload", "move", "stand", "other")
_NOT_ACTIONS = ("actions", "celerity", "full-defense")


def check_able(fight: Fight, name: str) -> None:
    """Refuse an action by someone who cannot take one."""
    who, ids = as_able(fight[name]), style(fight).ids
    if reason := inability(who):
        fight.forbid("C-TRACK" if who.down and not who.has("staked") else ids.immobile, reason)
    if who.has("dazed"):
        fight.forbid(ids.dazed, f"{name} is dazed and must spend an action recovering")


def take_action(fight: Fight, name: str, action: str) -> Slot:
    slot, turn = next_action(fight, fight[name], action)
    fight.change(Spent(name, turn))
    return slot


def next_action(fight: Fight, who: Combatant, action: str) -> tuple[Slot, Turn]:
    """The action that would pay for this, and their round once it has."""
    turn, defending = who.turn, action in style(fight).defenses
    if defending and turn.full_defense:
        return Slot(defenses=len(turn.defended)), turn
    # A defense takes Celerity's action first, so that they keep their place in the order.
    spare = defending and not _planned_defense(fight, who) and turn.actions == 1
    if turn.extra_used < turn.extra and (spare or turn.used >= turn.actions):
        return Slot(), replace(turn, extra_used=turn.extra_used + 1)
    plan = list(turn.plan)
    chosen = min(plan, key=lambda it: _misfit(fight, it, action), default=Planned(action))
    if plan:
        plan.remove(chosen)
    slot = Slot(min(turn.used + 1, turn.actions), turn.actions, chosen.dice, chosen.penalty)
    return slot, replace(turn, used=turn.used + 1, plan=tuple(plan))


def _misfit(fight: Fight, planned: Planned, action: str) -> tuple[bool, bool]:
    defenses = style(fight).defenses
    return planned.name != action, (planned.name in defenses) != (action in defenses)


def _planned_defense(fight: Fight, who: Combatant) -> bool:
    return any(planned.name in style(fight).defenses for planned in who.turn.plan)


def can_spare_a_defense(fight: Fight, who: Combatant) -> bool:
    """Whether defending would not cost them their only blow."""
    turn = who.turn
    unwanted = turn.left > 0 and turn.passed > 0 and not turn.delayed and not turn.plan
    spare = turn.left > 1 and not turn.plan
    return turn.full_defense or unwanted or spare or _planned_defense(fight, who)


def pay_for_defense(fight: Fight, blow: Blow) -> Slot | None:
    """The action behind a defense; None if they could not abort to it."""
    who = fight[blow.target]
    if not who.turn.full_defense and _must_abort(fight, who) and not _abort(fight, who):
        return None
    slot, turn = next_action(fight, fight[who.name], blow.defense)
    fight.change(Spent(who.name, replace(turn, defended=(*turn.defended, blow.attacker))))
    return slot


def _must_abort(fight: Fight, who: Combatant) -> bool:
    bound = fight.setting("declarations") and fight.applies("C-ABORT") and who.turn.plan
    return (
        bool(bound) and not _planned_defense(fight, who) and who.turn.extra_used >= who.turn.extra
    )


def _abort(fight: Fight, who: Combatant) -> bool:
    name = who.name
    options = {"roll": "Willpower at difficulty 6"}
    if willpower.can_spend(who):
        options["willpower"] = "spend a point"
    choice = Choice(name, "abort", f"{name} must abort a declared action", options, "roll")
    if len(options) > 1 and fight.choose(choice).option == "willpower":
        willpower.spend(fight, name, "to abort")
    else:
        roll = rolls.build(fight, name, "abort", trait_dice("C-ABORT", who, "willpower"))
        if not rolls.throw(fight, roll).successes:
            fight.announce(f"{name} cannot abort in time.", name, rule="C-ABORT")
            return False
    fight.announce(f"{name} aborts to defend.", name, rule="C-ABORT")
    return True


def ask_declarations(fight: Fight) -> None:
    """The slowest first, so that the quick know what is coming."""
    options = {"attack": "one attack", "dodge": "one defense", "full-defense": "only defend"}
    options["other"] = "something else; declare can say more"
    for who in reversed(fight.state.in_order()):
        if who.helpless or who.has("dazed", "held"):
            continue
        choice = Choice(who.name, "declare", f"What will {who.name} do?", options, "attack")
        action = fight.choose(choice).option
        if action == "full-defense":
            fight.edit_turn(who.name, full_defense=True)
        else:
            fight.edit_turn(who.name, plan=(Planned(action),))
        fight.announce(f"{who.name} declares: {action}.", who.name, rule="C-DECLARE")


def declare(fight: Fight) -> None:
    command, name = fight.command, fight.actor
    if not command.options:
        raise Invalid("say what: actions=2, full-defense, celerity=1 or strike=4 dodge=2")
    if reason := inability(fight[name]):
        fight.forbid("C-DECLARE", reason)
    if fight[name].turn.begun:
        fight.forbid("C-DECLARE", f"{name} has already acted or defended this round")
    if command.has("celerity"):
        _declare_celerity(fight, name, command.number("celerity"))
    plan = _read_plan(fight)
    if command.has("full-defense"):
        if plan or command.number("actions", 1) > 1 or fight[name].turn.extra:
            raise Invalid("full defense leaves no room for other actions")
        fight.edit_turn(name, full_defense=True, actions=1, plan=())
        fight.announce(f"{name} does nothing but defend.", name, rule="C-FULL-DEFENSE")
    elif plan or command.has("actions"):
        _declare_actions(fight, name, plan)


def _declare_celerity(fight: Fight, name: str, wanted: int) -> None:
    who, ids = fight[name], style(fight).ids
    if who.has("dazed"):
        fight.forbid(ids.dazed, f"{name} is dazed and can use no Discipline")
    if wanted > who.dots("celerity"):
        fight.forbid(ids.celerity, f"{name} has Celerity {who.dots('celerity')}")
    if wanted > who.turn.extra:
        blood.pay(fight, name, wanted - who.turn.extra, "on Celerity", limited=False)
    else:
        blood.gain(fight, name, who.turn.extra - wanted)
    fight.edit_turn(name, extra=wanted)
    line = f"{name} gains {text.count(wanted, 'action')} from Celerity."
    fight.report(line, name, rule=ids.celerity)


def _read_plan(fight: Fight) -> list[Planned]:
    known = (*style(fight).maneuvers, *style(fight).defenses, "attack", *_WITHOUT_DICE)
    plan = []
    for action, shares in fight.command.options.items():
        if action in _NOT_ACTIONS:
            continue
        if action not in known:
            raise text.unknown("action", action, (*known, *_NOT_ACTIONS))
        for share in shares.replace("+", ",").split(","):
            dice = text.whole(share, f"{action}'s share", 1, limits.POOL) if share else 0
            plan.append(Planned(action, dice))
    if len(plan) > limits.ACTIONS:
        raise Invalid(f"a round holds at most {limits.ACTIONS} actions")
    return plan


def _declare_actions(fight: Fight, name: str, plan: list[Planned]) -> None:
    number = max(len(plan), fight.command.number("actions", 1))
    if number > 1 and fight.setting("multiple_actions") == "split":
        plan = _split(fight, fight[name], plan, number)
    else:
        if number > 1 and any(planned.dice for planned in plan):
            fight.warn("Shares do not count here: each action takes a penalty.", "C-MULTIPLE")
        plan = [Planned(planned.name) for planned in plan]
    fight.edit_turn(name, actions=number, plan=tuple(plan), full_defense=False)
    named = ", ".join(f"{it.name} {it.dice}" if it.dice else it.name for it in plan)
    line = f"{name} declares {text.count(number, 'action')}"
    detailed = f"{line}: {named}." if named else f"{line}."
    fight.report(detailed, name, rule="C-MULTIPLE", seen_as=f"{line}.")


def _split(fight: Fight, who: Combatant, plan: list[Planned], number: int) -> list[Planned]:
    """Check the shares against the smallest pool, and deal out what is left of it."""
    rolled = [planned for planned in plan if planned.name not in _WITHOUT_DICE]
    if not rolled:
        return plan
    smallest = min(_pool_of(fight, who, planned.name) for planned in rolled)
    given = sum(planned.dice for planned in rolled)
    open_shares = sum(not planned.dice for planned in rolled) + number - len(plan)
    if given + open_shares > smallest:
        reason = f"the smallest of those pools has only {text.dice(max(smallest, 0))} to share"
        fight.forbid("C-MULTIPLE", reason)
    rest = iter(even_split(max(smallest - given, open_shares), open_shares or 1))
    unnamed = [Planned("attack")] * (number - len(plan))
    return [
        it
        if it.name in _WITHOUT_DICE
        else Planned(it.name, it.dice or next(rest), health.penalty(who))
        for it in plan + unnamed
    ]


def _pool_of(fight: Fight, who: Combatant, action: str) -> int:
    if defense := style(fight).defenses.get(action):
        attempt = Attempt(fight, who, "defense", ("dexterity", defense.skill(who)))
    else:
        weapon = fight.state.wielded(who)
        move = style(fight).maneuvers.get(action) or usual_maneuver(fight, who, weapon)
        blow = Blow(who.name, "", move, weapon if move.damage == "weapon" else None)
        attempt = Attempt(fight, who, "attack", (move.attribute, blow.skill))
    return total(rolls.own_pool(attempt), "trait", "pool")


def take_the_round(fight: Fight, name: str) -> None:
    while fight[name].turn.used < fight[name].turn.actions:
        spend_action(fight, name)
