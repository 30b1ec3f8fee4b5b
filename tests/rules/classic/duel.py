"""The pair who fight in the tests of both classic editions."""

import pytest

from tests.scripted import Scripted

ANA = (
    "add Ana vampire str=3 dex=3 sta=3 wits=3"
    " brawl=2 melee=4 athletics=2 archery=2 firearms=3 stealth=2"
)
BO = "add Bo mortal str=2 dex=3 sta=2 brawl=3 melee=2 athletics=1 alertness=2"

both_editions = pytest.mark.parametrize("rules", ["dark-ages", "v20"])


def duel(rules, *lines, **settings):
    """Initiative is fixed unless a test says otherwise, so Ana (12) goes before Bo (11)."""
    return Scripted(rules, ANA, BO, *lines, **{"initiative": "fixed"} | settings)


def dark_ages(*lines, **settings):
    return duel("dark-ages", "set Ana weapon=broadsword", *lines, **settings)


def v20(*lines, **settings):
    return duel("v20", "set Ana weapon=sword", *lines, **settings)
