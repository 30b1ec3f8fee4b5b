"""Commands that only make sense on a screen."""

import bisect
from collections.abc import Callable
from typing import TYPE_CHECKING

from nightfray.rules.core import text
from nightfray.rules.core.errors import Invalid
from nightfray.tui.keys import menus, simulating
from nightfray.tui.keys.replaying import Replay
from nightfray.tui.reports.chronicle import PlayersChronicle
from nightfray.tui.reports.styled import line
from nightfray.tui.reports.summary import summary

if TYPE_CHECKING:
    from nightfray.tui.keys.desk import Desk


def table(desk: "Desk") -> dict[str, tuple[str, Callable[[str], object]]]:
    commands: dict[str, tuple[str, Callable[[str], object]]] = {
        "replay": ("replay the fight, from an entry if one is given", lambda at: _replay(desk, at)),
        "summary": (
            "how the fight has gone",
            lambda _: desk.page("Summary", summary(desk.chronicle)),
        ),
        "quit": ("leave", lambda _: desk.shell.leave()),
        "q": ("leave", lambda _: desk.shell.leave()),
    }
    if desk.shell.local:
        commands["theme"] = (
            "switch the theme",
            lambda name: desk.shell.use_theme(name) if name else menus.themes(desk),
        )
    if desk.chair.storyteller:
        commands |= {
            "simulate": (
                "play the fight out so many times",
                lambda fights: simulating.begin(desk, fights),
            ),
            "roster": ("open the roster", lambda _: desk.open_roster()),
            "import": ("import characters", lambda _: desk.open_roster(importing=True)),
            "carry": (
                "write back to the roster, after so many nights' rest",
                lambda nights: _carry(desk, nights),
            ),
        }
    return commands


def _replay(desk: "Desk", typed: str) -> None:
    at = text.whole(typed or str(len(desk.chronicle)), "the entry", 0, len(desk.chronicle))
    replay = desk.replay or Replay(desk, at)
    if replay not in desk.modes:
        desk.open(replay)
    replay.go(at)


def _carry(desk: "Desk", typed: str) -> None:
    from nightfray.tui.store.carrying import carry_back

    nights = text.whole(typed or "0", "the nights of rest", 0, 1000)
    lines = carry_back(desk.chronicle.edition, desk.chronicle.encounter.state, nights=nights)
    desk.page("Carried back to the roster", [line(each) for each in lines])


def copy(desk: "Desk", number: int, whole_round: bool) -> None:
    """What is copied goes to the table's chat, so it is always the players' view."""
    from nightfray.tui.reports.transcript import for_chat

    encounter = desk.chronicle.encounter
    filed = desk.chronicle.filed(number) if number else len(encounter)
    at = bisect.bisect_right(encounter.public, filed)
    message = for_chat(PlayersChronicle(encounter), at, whole_round=whole_round)
    if not message:
        raise Invalid("there is nothing there that players may see")
    desk.shell.copy(message)
    desk.message = line(
        f"Copied the {'round' if whole_round else 'action'}, as players may see it.", "note"
    )
