import pytest

from tests.rules.classic.duel import v20


@pytest.mark.parametrize(
    ("kind", "levels", "dazed"),
    [
        ("mortal", 2, False),
        ("mortal", 3, True),
        ("ghoul", 3, True),
        ("vampire", 4, False),
        ("vampire", 5, True),
        ("werewolf", 4, False),
    ],
)
def test_v20_dazed_by_more_than_stamina_before_halving(kind, levels, dazed):
    fight = v20(f"set Bo {kind}", "attack Ana Bo with=club defense=none", "hits 2")
    assert ("dazed" in fight.do(f"hits {levels + 1}", "hits 1").flags("Bo")) == dazed


def dazed(*lines, options="defense=none"):
    return v20(*lines, "start", f"attack Ana Bo {options}", "hits 1").do(
        *(["hits 0"] if "dodge" in options else []), "hits 3"
    )


def test_v20_dazed_bars_attack_defense_and_disciplines():
    fight = dazed("set Bo ghoul wits=1 potence=1 celerity=1").finish()
    for line in (
        "attack Bo Ana",
        "attack Ana Bo defense=dodge",
        "use Bo potence",
        "declare Bo celerity=1",
    ):
        assert fight.refusal(line) == "V20-DAZED"


def test_v20_dazed_until_the_next_action():
    assert dazed().do("next", "next").flags("Bo") == set()
    assert dazed().do("next round").flags("Bo") == set()


def test_v20_dazed_after_acting_loses_the_next_round():
    fight = dazed(options="defense=dodge").do("next round")
    assert fight.flags("Bo") == {"dazed"}
    assert fight.do("next", "next").flags("Bo") == set()


@pytest.mark.parametrize(
    ("answer", "flags", "left"), [("ok", {"dazed"}, 5), ("choose yes", set(), 4)]
)
def test_v20_dazed_may_be_bought_off(answer, flags, left):
    fight = dazed("set Bo pc").do("next", answer)
    assert (fight.flags("Bo"), fight["Bo"].stock("willpower")) == (flags, left)


@pytest.mark.parametrize("rule", ["V20-DAZED", "C-DAZED"])
def test_v20_dazed_switched_off(rule):
    assert dazed(options=f"defense=none without={rule}").flags("Bo") == set()


def test_v20_knockdown_success_costs_initiative_for_one_round():
    fight = v20("start", "knockdown Bo diff=7")
    assert fight.asks("recover", "Bo") == (4, 7)
    assert "prone" not in fight.do("hits 1").flags("Bo")
    assert [fight.do("next round")["Bo"].place.score for _ in range(2)] == [9, 11]


def test_v20_knockdown_failure_costs_an_action():
    fight = v20("start", "knockdown Bo", "hits 0")
    assert fight.flags("Bo") == {"prone"}
    assert (fight.do("next", "stand Bo").flags("Bo"), fight["Bo"].turn.left) == (set(), 0)
    assert v20("start", "knockdown Bo", "hits 0", "next", "next").flags("Bo") == set()


def test_v20_knockdown_botch_is_neither_soaked_nor_halved():
    fight = v20("knockdown Ana", "botch")
    assert (fight.question, fight.marks("Ana")) == (None, {"bashing": 1})
    assert fight.flags("Ana") == {"prone"}


def test_v20_knockdown_success_leaves_nobody_prone():
    assert "prone" not in v20("flag Bo prone", "knockdown Bo", "hits 1").flags("Bo")


@pytest.mark.parametrize(("framing", "pool", "difficulty"), [("defense", 7, 7), ("attacker", 8, 6)])
def test_v20_prone(framing, pool, difficulty):
    fight = v20("flag Bo prone", "attack Ana Bo defense=dodge", prone=framing)
    assert fight.asks("attack", "Ana") == (pool, 6)
    assert fight.do("hits 1").asks("defense", "Bo") == (4, difficulty)
    assert fight.do("hits 1", "attack Bo Ana defense=none").asks("attack", "Bo") == (6, 7)
