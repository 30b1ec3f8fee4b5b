import pytest

from tests.rules.classic.duel import both_editions, duel, v20


@pytest.mark.parametrize(("levels", "penalty"), list(enumerate((0, 0, 1, 1, 2, 2, 5))))
def test_c_track_penalty_of_the_deepest_box(levels, penalty):
    fight = v20(f"damage Ana {levels} lethal", "attack Ana Bo defense=none")
    assert fight.asks("attack", "Ana") == (7 - penalty, 6)


@both_editions
def test_c_track_full_allows_no_action(rules):
    fight = duel(rules, "damage Bo 7 bashing")
    assert fight.refusal("attack Bo Ana") == "C-TRACK"
    assert "incapacitated" not in fight.do("heal Bo 1").flags("Bo")


@pytest.mark.parametrize(
    ("sheet", "levels", "pool"), [("health=9", 3, 6), ("health=9", 4, 5), ("track=0,-3", 2, 3)]
)
def test_c_track_of_another_size(sheet, levels, pool):
    fight = v20(f"set Bo {sheet}", f"damage Bo {levels} lethal", "roll Bo 6")
    assert fight.asks("free", "Bo") == (pool, 6)


@pytest.mark.parametrize(
    ("who", "wounds", "marks", "fate"),
    [
        ("Ana", ["7 aggravated"], {"aggravated": 7}, None),
        ("Ana", ["8 bashing raw"], {"bashing": 7}, "torpor"),
        ("Ana", ["7 bashing raw", "1 lethal"], {"bashing": 6, "lethal": 1}, "torpor"),
        ("Ana", ["7 lethal", "1 aggravated"], {"lethal": 6, "aggravated": 1}, "dead"),
        ("Bo", ["9 bashing"], {"bashing": 5, "lethal": 2}, None),
        ("Bo", ["14 bashing"], {"lethal": 7}, None),
        ("Bo", ["15 bashing"], {"lethal": 7}, "dead"),
        ("Bo", ["7 bashing", "1 lethal"], {"bashing": 6, "lethal": 1}, "dead"),
    ],
)
def test_c_overflow(who, wounds, marks, fate):
    fight = v20(*(f"damage {who} {wound}" for wound in wounds), confirm_kills=False)
    assert fight.marks(who) == marks
    assert fight.flags(who) & {"torpor", "dead"} == ({fate} if fate else set())


def test_c_overflow_any_aggravated_in_torpor_is_final_death():
    assert "dead" in v20("flag Ana torpor", "damage Ana 1 aggravated", "ok").flags("Ana")


@pytest.mark.parametrize(
    "lines",
    [
        ("set Ana blood=0", "damage Ana 7 lethal"),
        ("set Ana blood=1", "damage Ana 7 lethal", "spend Ana blood=1"),
    ],
)
def test_c_overflow_full_and_bloodless_is_torpor(lines):
    assert "torpor" in v20(*lines, "ok").flags("Ana")


def test_c_confirm_kills_by_default():
    fight = v20("damage Bo 8 lethal")
    assert "dead" in fight.do("ok").flags("Bo")
    assert fight.refusal("attack Ana Bo") == "C-OVERFLOW"


def test_c_confirm_may_spare():
    assert v20("damage Bo 8 lethal", "choose spare").flags("Bo") == {"incapacitated"}
