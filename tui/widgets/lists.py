"""Lists to pick from, and the hint line."""

from nightfray.tui.keys.mode import Hint
from nightfray.tui.keys.picker import Filter
from nightfray.tui.reports.styled import Line
from nightfray.tui.widgets.text import cells, fit


def first_shown(choices: Filter, height: int) -> int:
    """The list turns by whole pages, which keeps most moves to two rows of output."""
    return choices.index - choices.index % max(1, height)


def list_title(choices: Filter) -> Line:
    typed = [(" › ", "key"), *choices.editor.spans(40)] if choices.editor.text else []
    return [(choices.title, "heading"), *typed]


def list_note(choices: Filter, height: int) -> Line:
    return (
        [(f"{choices.index + 1} of {len(choices.shown)}", "dim")]
        if len(choices.shown) > height
        else []
    )


def list_rows(choices: Filter, width: int, height: int) -> list[Line]:
    if not choices.shown:
        return [[("Nothing fits.", "dim")]]
    top = first_shown(choices, height)
    items = choices.shown[top : top + height]
    keys = [
        str(top + i + 1) if choices.numbered and top + i < 9 else it.key
        for i, it in enumerate(items)
    ]
    key_width = max(map(cells, keys))
    text_width = min(max(cells(item.text) for item in items), width * 2 // 3)
    rows = []
    for index, (item, key) in enumerate(zip(items, keys, strict=True), start=top):
        note, barred = item.weighed
        marked = index == choices.index
        spans = [("›" if marked else " ", "key"), *fit([(key, "key")], key_width), (" ", "")]
        spans += fit([(item.text, "dim" if barred else "strong" if marked else "")], text_width)
        spans += [("  ✗ ", "warning"), (barred, "dim")] if barred else [(f"  {note}", "dim")]
        rows.append(fit(spans, width, "selected" if marked else ""))
    return rows


def hint_line(hints: list[Hint], width: int) -> Line:
    """As many as fit. The last, which leads to all the rest, always does."""
    spans: Line = []
    room = width - sum(cells(key) + cells(label) + 3 for key, label in hints[-1:]) + 1
    for index, (key, label) in enumerate(hints, start=1):
        size = cells(key) + cells(label) + 3
        if size <= room or index == len(hints):
            spans += [(f" {key} ", "key"), (f"{label} ", "dim")]
        room -= size
    return fit([*spans[:-1], (spans[-1][0].rstrip(), "dim")] if spans else [], width)
