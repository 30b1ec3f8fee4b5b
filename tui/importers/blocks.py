"""Telling where one character ends and the next begins in typed text."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from nightfray.rules.core.traits import ATTRIBUTES, POOLS
from nightfray.tui.importers.entries import PLAIN, Entry
from nightfray.tui.importers.words import squeezed, words_of

_RATED = {*ATTRIBUTES, *POOLS}


@dataclass
class Block:
    """The lines of one character."""

    title: Entry | None
    entries: list[Entry] = field(default_factory=list)
    claims: set[str] = field(default_factory=set)
    # The title under which the ratings stand, where that is not the block's own.
    subtitle: Entry | None = None
    # What a heading over several characters says of them all.
    shared: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.title.title if self.title else ""


def blocks_of(entries: Iterable[Entry]) -> list[Block]:
    blocks = [Block(None)]
    for chunk in _chunks(entries):
        last = blocks[-1]
        if chunk.title and _begins_another(last, chunk):
            _take_over(last, chunk)
            blocks.append(chunk)
            continue
        if chunk.claims & _RATED and not last.claims & _RATED:
            last.subtitle = chunk.title
        last.entries += chunk.entries
        last.claims |= chunk.claims
    return blocks


def _chunks(entries: Iterable[Entry]) -> Iterator[Block]:
    """Each title with the lines up to the next."""
    chunk = Block(None)
    for entry in entries:
        if entry.title:
            yield chunk
            chunk = Block(entry)
        chunk.entries.append(entry)
        chunk.claims |= entry.claims
    yield chunk


def _begins_another(last: Block, chunk: Block) -> bool:
    if last.title is None or chunk.title is None:
        # Ratings with no name over them belong to a name that follows, unless it has its own.
        return not last.claims or bool(last.claims & chunk.claims)
    if _same(last.name, chunk.name):
        return chunk.title.level <= last.title.level and bool(last.claims & chunk.claims & _RATED)
    if not last.claims:
        # An empty title gives way, but not a heading to a mere line of description.
        return chunk.title.level < PLAIN or last.title.level == PLAIN or "name" in chunk.claims
    if chunk.title.level == PLAIN > (last.subtitle or last.title).level:
        # Under a heading, a plain line over some more pools is only a remark.
        return bool(last.claims & chunk.claims - {"attack"})
    if last.claims & chunk.claims or (chunk.claims and _one_of(last.name, chunk.name)):
        return True
    level = chunk.title.level
    return bool(chunk.claims) and level <= last.title.level and _opens(chunk)


def _opens(chunk: Block) -> bool:
    """A plain line over the Social attributes is no new name; one over the Physical may be."""
    heading = chunk.title is not None and chunk.title.level < PLAIN
    return heading or bool(chunk.claims & {"strength", "dexterity", "attack", "physical", "name"})


def _same(name: str, other: str) -> bool:
    """A name repeated over a later section, perhaps misspelled. Guard 1 and Guard 2 differ."""
    one, two = squeezed(name), squeezed(other)
    slip = abs(len(one) - len(two)) == 1 and one.isalpha() and two.isalpha() and len(one) > 5
    return one == two or (slip and difflib.SequenceMatcher(None, one, two).ratio() > 0.9)


def _one_of(group: str, name: str) -> bool:
    """Bob, under the heading Bob & Barry."""
    several = "&" in group or "and" in words_of(group)
    return several and set(words_of(name)) < set(words_of(group))


def _take_over(last: Block, chunk: Block) -> None:
    """Sort out a heading that proves to stand over several characters."""
    if not last.claims and last.title is None:
        chunk.entries = last.entries + chunk.entries
        last.entries = []
    if last.title is None or chunk.title is None:
        return
    if chunk.title.level > last.title.level and not last.claims & _RATED:
        chunk.shared = [entry for entry in last.entries if entry is not last.title]
    elif last.subtitle and last.subtitle.level == chunk.title.level > last.title.level:
        start = last.entries.index(last.subtitle)
        last.shared = chunk.shared = [it for it in last.entries[:start] if it is not last.title]
        last.title, last.entries = last.subtitle, last.entries[start:]
    elif chunk.title.level == last.title.level:
        chunk.shared = last.shared
