import pytest

from tests.rules.v5.cast import both_presets, hunger, hurt, pool, trio


def holding(*lines, **settings):
    """Ana took hold of Bo in the round before."""
    grab = ("start", "attack Ana Bo grapple", "hits 3", "hits 1", "next round")
    return trio(*grab, *lines, **settings)


def bitten(victim, *lines):
    return trio("start", f"attack Ana {victim} bite defense=none", "hits 2", *lines)


@both_presets
@pytest.mark.parametrize(("resisted", "held"), [(1, True), (3, False), (4, False)])
def test_v5_grapple_is_strength_and_brawl_and_harmless(rules, resisted, held):
    fight = trio("set Ana weapon=sword", "attack Ana Bo grapple", rules=rules)
    assert fight.asks("attack", "Ana") == (7, None)
    assert fight.do("hits 3").asks("defense", "Bo") == (5, None)
    fight.do(f"hits {resisted}")
    assert ("held" in fight.flags("Bo")) == held
    assert hurt(fight, "Ana") == hurt(fight, "Bo") == (0, 0)


@pytest.mark.parametrize("how", ["crush", "bite", "hold"])
def test_v5_grapple_is_pressed_from_the_next_round(how):
    fight = trio("start", "declare Ana actions=2", "attack Ana Bo grapple", "hits 3", "hits 1")
    assert fight.refusal(f"attack Ana Bo {how}") == "V5-GRAPPLE"


@pytest.mark.parametrize("how", ["crush", "hold"])
def test_v5_grapple_comes_before_pressing_it(how):
    assert trio("start").refusal(f"attack Ana Bo {how}") == "V5-GRAPPLE"


@both_presets
@pytest.mark.parametrize(("how", "dealt"), [("crush", (3, 0)), ("bite", (0, 2)), ("hold", (0, 0))])
def test_v5_grapple_won_again(rules, how, dealt):
    fight = holding(f"attack Ana Bo {how}", rules=rules)
    assert (fight.question.pool, fight.question.toll) == (7, 0)
    fight.do("hits 6", "hits 1")
    assert (hurt(fight, "Bo"), "held" in fight.flags("Bo")) == (dealt, True)


@pytest.mark.parametrize("how", ["crush", "bite", "hold"])
@pytest.mark.parametrize(("resisted", "held"), [(2, True), (3, False)])
def test_v5_grapple_is_kept_on_a_tie_and_lost_on_a_loss(how, resisted, held):
    fight = holding(f"attack Ana Bo {how}", "hits 2", f"hits {resisted}")
    assert ("held" in fight.flags("Bo")) == held
    assert hurt(fight, "Ana") == hurt(fight, "Bo") == (0, 0)


@pytest.mark.parametrize(("hits", "held"), [(1, True), (2, True), (3, False)])
def test_v5_grapple_escape(hits, held):
    fight = holding("attack Bo Ana escape", f"hits {hits}", "hits 2")
    assert ("held" in fight.flags("Bo")) == held


def test_v5_grapple_lets_the_held_attack_only_the_holder():
    fight = holding()
    assert fight.refusal("attack Bo Cy") == "V5-GRAPPLE"
    assert fight.refusal("attack Cy Bo defense=fight") == "V5-GRAPPLE"
    assert pool(fight.do("attack Bo Ana defense=none"), "attack", "Bo") == 5


def test_v5_grapple_holds_in_place():
    assert holding().refusal("move Bo run") == "V5-GRAPPLE"


def test_v5_grapple_lets_the_holder_use_a_named_weapon():
    assert pool(holding("attack Ana Bo with=knife defense=dodge"), "attack", "Ana") == 5


@pytest.mark.parametrize(("hits", "dealt"), [(1, 0), (2, 2), (7, 2)])
def test_v5_bite_loses_a_success_and_deals_a_flat_two(hits, dealt):
    fight = trio("attack Ana Bo bite defense=none")
    assert pool(fight, "attack", "Ana") == 7
    assert hurt(fight.do(f"hits {hits}"), "Bo") == (0, dealt)


def test_v5_bite_may_lose_two_dice_instead():
    fight = trio("attack Ana Bo bite defense=none", bite_penalty="dice")
    assert pool(fight, "attack", "Ana") == 5
    assert hurt(fight.do("hits 1"), "Bo") == (0, 2)


def test_v5_bite_needs_fangs():
    assert trio().refusal("attack Cy Bo bite") == "V5-BITE"
    assert trio("flag Cy fangs", "attack Cy Bo bite defense=none").roll("attack", "Cy")


def test_v5_bite_without_its_penalty_still_wounds():
    fight = trio("attack Ana Bo bite defense=none without=v5-bite", "hits 1")
    assert hurt(fight, "Bo") == (0, 2)


def test_v5_bite_feeds_once_in_each_later_round():
    assert trio("start").refusal("feed Ana Cy") == "V5-BITE"
    fight = bitten("Cy", "set Ana hunger=3")
    assert fight.refusal("feed Ana") == "V5-BITE"
    fight.do("next round", "feed Ana")
    assert (hunger(fight, "Ana"), hurt(fight, "Cy")) == (2, (0, 3))
    assert fight.refusal("feed Ana") == "V5-BITE"


def test_v5_bite_feeding_reaches_hunger_zero_only_by_killing():
    fight = bitten("Cy", "next round", "feed Ana")
    assert hunger(fight, "Ana") == 1
    fight.do("damage Cy 2 aggravated", "next round", "feed Ana", "ok")
    assert (hunger(fight, "Ana"), "dead" in fight.flags("Cy")) == (0, True)


def test_v5_bite_feeding_on_a_vampire_passes_the_hunger_on():
    fight = bitten("Bo", "set Ana hunger=3", "next round", "feed Ana")
    assert (hunger(fight, "Ana"), hunger(fight, "Bo"), hurt(fight, "Bo")) == (2, 1, (0, 2))
