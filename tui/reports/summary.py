"""How a fight went, told when it ends."""

from collections import Counter

from nightfray.rules.core import events as e
from nightfray.rules.core import text
from nightfray.tui.reports.board import row_text
from nightfray.tui.reports.chronicle import Chronicle
from nightfray.tui.reports.styled import Line, line
from nightfray.tui.store.format import spaced


def _deeds(chronicle: Chronicle) -> tuple[Counter[str], Counter[str]]:
    """Attacks made, and those of them that marked someone else's health."""
    attacks: Counter[str] = Counter()
    wounds: Counter[str] = Counter()
    timeline, attacker = chronicle.encounter.timeline, ""
    for link in timeline.chain(0):
        step = timeline.step_of(link)
        if step.command.verb in chronicle.edition.verbs:
            attacker = step.command.who[0] if step.command.verb == "attack" else ""
            attacks[attacker] += 1
        wounds[attacker] += any(
            isinstance(it, e.Marked) and it.who != attacker for it in step.events
        )
    return attacks, wounds


def summary(chronicle: Chronicle) -> list[Line]:
    board = chronicle.board()
    rows = [board.row(name) for name in board.names]
    attacks, wounds = (Counter(), Counter()) if chronicle.for_players else _deeds(chronicle)
    standing = list(dict.fromkeys(row.side for row in rows if not row.down))
    victor = f" The field is left to {standing[0]}." if len(standing) == 1 else ""
    lines = [line(f"The fight lasted {text.count(board.state.round, 'round')}.{victor}", "outcome")]
    for side in board.sides:
        own = [row for row in rows if row.side == side]
        if own:
            up = sum(not row.down for row in own)
            lines.append(line(f"{side.title()}: {up} of {len(own)} standing", "heading"))
        for row in own:
            made = f"  wounded with {wounds[row.name]} of {text.count(attacks[row.name], 'attack')}"
            lines.append(
                [
                    (f"  {row.name}: ", "strong"),
                    (row_text(row), ""),
                    (made if attacks[row.name] else "", "dim"),
                ]
            )
    return [*lines, line(f"Code {spaced(chronicle.code())}", "dim")]
