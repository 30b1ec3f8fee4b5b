"""The selected combatant's card."""

from nightfray.tui.reports.board import Board
from nightfray.tui.reports.styled import Line
from nightfray.tui.widgets.text import wrap


def card_title(board: Board, name: str) -> Line:
    who = board.sheet(name) if name else None
    kind = f" · {who.sheet.clan.title() or who.sheet.kind}" if who else ""
    return [(name, "title"), (kind, "dim")] if name else []


def card_rows(board: Board, name: str, width: int, height: int) -> list[Line]:
    rows: list[Line] = []
    for index, (heading, body) in enumerate(board.card(name) if name else ()):
        style = "strong" if index == 0 else "flag" if heading == "Flags" else ""
        rows += wrap([(f"{heading} " if heading else "", "dim"), (body, style)], width)
        if len(rows) >= height:
            break
    return rows[:height]
