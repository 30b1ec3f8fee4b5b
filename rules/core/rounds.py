"""The round: initiative, turns, passes and the flags that run out."""

from collections.abc import Iterable

from nightfray.rules.core import actions, engagement
from nightfray.rules.core.combatant import Combatant, Place
from nightfray.rules.core.errors import Invalid
from nightfray.rules.core.events import Flagged, Ordered, RoundBegan, SceneSet, TurnBegan
from nightfray.rules.core.fight import Fight
from nightfray.rules.core.state import State


def start(fight: Fight) -> None:
    if fight.state.ended:
        fight.change(SceneSet("ended", ""))
        fight.announce("The fight goes on.")
    elif fight.round:
        raise Invalid("the fight has started already; use next")
    _begin_round(fight)


def next_turn(fight: Fight) -> None:
    if fight.state.ended:
        raise Invalid("the fight has ended; start takes it up again")
    if not fight.round:
        _begin_round(fight)
    elif fight.command.has("round"):
        _end_round(fight)
    else:
        pass_turn(fight)


def pass_turn(fight: Fight) -> None:
    if name := fight.state.acting:
        actions.lose_poise(fight, name)
        fight.edition.rounds.turn_ended(fight, name)
        fight.edit_turn(name, passed=fight.state.pass_number)
    if not _call_next(fight):
        _end_round(fight)


def delay(fight: Fight) -> None:
    name = fight.actor
    if not fight[name].turn.left:
        fight.forbid("ST-DELAY", f"{name} has no action left to hold back")
    fight.edit_turn(name, delayed=True, passed=fight.state.pass_number)
    fight.announce(f"{name} holds back, to act later this round.", name, rule="ST-DELAY")
    if fight.state.acting == name and not _call_next(fight):
        # The last in the order keeps the turn: passing it would end the round and lose the action.
        fight.warn("Nobody else is left to act this round.", "ST-DELAY")


def end(fight: Fight) -> None:
    if fight.state.ended:
        raise Invalid("the fight has ended already")
    fight.change(SceneSet("ended", "yes"))
    fight.change(TurnBegan(""))
    fight.announce("The fight is over.", tone="outcome")


def reorder(fight: Fight) -> None:
    name, *beside = fight.command.who
    way = fight.command.word("way", "before" if beside else "")
    if not way or bool(beside) != (way in ("before", "after")):
        raise Invalid("say where: up, down, first, last, before NAME or after NAME")
    order = [other for other in fight.state.order if other != name]
    at = order.index(beside[0]) if beside else fight.state.order.index(name)
    spots = {"up": at - 1, "down": at + 1, "first": 0, "last": len(order), "before": at}
    order.insert(max(0, spots.get(way, at + 1)), name)
    if tuple(order) == fight.state.order:
        raise Invalid(f"{name} is there already")
    fight.change(Ordered(tuple(order)))
    fight.whisper(f"{name} moves {' '.join([way, *beside])} in the order.", name, rule="ST-ORDER")


def slot_in(fight: Fight, places: dict[str, Place]) -> None:
    """Put these where their initiative says, and leave everyone else as they are."""
    order = [name for name in fight.state.order if name not in places]
    ranks = {who.name: who.place.rank for who in fight.state.in_order() if who.place}
    for name, place in places.items():
        ranks[name] = place.rank
        behind = (i for i, other in enumerate(order) if ranks.get(other, (-1,)) < place.rank)
        order.insert(next(behind, len(order)), name)
    fight.change(Ordered(tuple(order), places))


def place_by_hand(fight: Fight, name: str, score: int) -> None:
    others = [who.place for who in fight.state.in_order() if who.place and who.name != name]
    slot_in(fight, {name: _among(others, score)})


def _end_round(fight: Fight) -> None:
    fight.edition.rounds.round_ended(fight)
    _begin_round(fight)


def _begin_round(fight: Fight) -> None:
    if not fight.state.combatants:
        raise Invalid("there is nobody in the fight; add someone first")
    fight.change(RoundBegan(fight.round + 1))
    # A round's dice belong to the round, whichever command began it.
    fight.part = f"round {fight.round}"
    fight.announce(f"Round {fight.round}", tone="round")
    _expire_flags(fight)
    engagement.let_stale_ones_lapse(fight)
    _set_order(fight)
    fight.edition.rounds.round_began(fight)
    _call_next(fight)


def _expire_flags(fight: Fight) -> None:
    for who in fight.state.in_order():
        over = [flag for flag in who.flags if flag.until is not None and flag.until < fight.round]
        if over:
            fight.change(Flagged(who.name, tuple(f for f in who.flags if f not in over)))
        for flag in over:
            tell = fight.whisper if flag.private else fight.report
            tell(f"{who.name}: {flag.name} ends.", who.name, rule=flag.rule)


def _set_order(fight: Fight) -> None:
    standing = [name for name in fight.state.order if not fight[name].has("dead", "torpor")]
    places = _initiative(fight, standing)
    # Where no place has changed, an order that was set by hand is kept.
    settled = fight.round > 1 and all(fight[name].place == places[name] for name in standing)
    order = standing if settled else sorted(standing, key=lambda it: places[it].rank, reverse=True)
    whole = (*order, *(name for name in fight.state.order if name not in places))
    if not settled or whole != fight.state.order:
        fight.change(Ordered(whole, places))
    if not settled:
        scores = ", ".join(f"{name} {places[name].score}" for name in order)
        fight.whisper(f"Initiative: {scores}.", tone="turn")


def _initiative(fight: Fight, names: list[str]) -> dict[str, Place]:
    """A score that was given by hand before the start holds for the first round."""
    given = {name: place for name in names if fight.round == 1 and (place := fight[name].place)}
    places = fight.edition.rounds.initiative(fight, [name for name in names if name not in given])
    return places | {name: _among(places.values(), it.score) for name, it in given.items()}


def _among(places: Iterable[Place], score: int) -> Place:
    """In the highest band that has a lower score in it, so that the number decides."""
    return Place(score, tier=max((it.tier for it in places if it.score <= score), default=0))


def _due(who: Combatant, pass_number: int) -> bool:
    turn = who.turn
    if turn.passed >= pass_number or not turn.left or actions.as_able(who).down:
        return False
    if pass_number == 1:
        return turn.used < turn.actions
    return turn.actions + turn.extra >= pass_number


def up_next(state: State, passes: bool) -> tuple[str, int] | None:
    """Whose turn comes next in this round, and in which pass."""
    everyone = state.in_order()
    most = max((who.turn.actions + who.turn.extra for who in everyone), default=1) if passes else 1
    for pass_number in range(state.pass_number, max(most, state.pass_number) + 1):
        for who in everyone:
            if _due(who, pass_number):
                return who.name, pass_number
    return None


def _call_next(fight: Fight) -> bool:
    due = up_next(fight.state, fight.edition.rounds.passes)
    if due is None:
        return False
    name, pass_number = due
    fight.change(TurnBegan(name, pass_number))
    fight.part = f"round {fight.round} pass {pass_number} {name}"
    again = f" (pass {pass_number})" if pass_number > 1 else ""
    fight.whisper(f"{name}'s turn{again}.", name, tone="turn")
    fight.edition.rounds.turn_began(fight, name)
    return True
