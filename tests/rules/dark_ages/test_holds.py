import pytest

from tests.rules.classic.duel import dark_ages


def holding(maneuver, *lines):
    """Ana has just taken hold of Bo in round 1, and done no damage."""
    return dark_ages(*lines, "start", f"attack Ana Bo {maneuver} defense=none", "hits 1").finish()


def test_da_grapple_holds_without_damage():
    fight = dark_ages("set Ana str=4", "attack Ana Bo grapple defense=none")
    assert fight.asks("attack", "Ana") == (6, 6)
    assert (fight.do("hits 3").question, fight.flags("Bo")) == (None, {"held"})
    assert fight.refusal("attack Bo Ana") == "DA-GRAPPLE"
    assert fight.do("release Ana").flags("Bo") == set()


@pytest.mark.parametrize(("hits", "flags"), [(1, {"held"}), (2, {"held"}), (3, set())])
def test_da_grapple_is_broken_by_more_successes(hits, flags):
    fight = holding("grapple").do("next")
    assert fight.asks("struggle", "Ana") == (5, 6)
    assert fight.do("hits 2").asks("struggle", "Bo") == (5, 6)
    assert (fight.do(f"hits {hits}").flags("Bo"), fight["Bo"].turn.left) == (flags, 0)


def test_da_grapple_outlasts_skipped_struggles_but_not_the_holder():
    fight = holding("grapple").do("next round", "next round")
    assert fight.flags("Bo") == {"held"}
    assert fight.do("damage Ana 7 lethal").flags("Bo") == set()


def test_da_bite_from_the_round_after_a_hold():
    assert dark_ages().refusal("attack Ana Bo bite") == "DA-BITE"
    fight = holding("grapple", "set Bo vampire")
    assert fight.refusal("attack Ana Bo bite") == "DA-BITE"
    assert fight.do("next round", "attack Ana Bo bite").asks("attack", "Ana") == (8, 6)
    assert fight.do("hits 1").asks("damage", "Ana") == (4, 6)
    assert fight.do("hits 2").marks("Bo") == {"aggravated": 2}
    assert "held" in fight.flags("Bo")


def test_da_bite_for_one_round_after_a_tackle():
    fight = dark_ages("start", "attack Ana Bo tackle defense=none", "hits 1", "hits 0")
    fight.do("hits 1", "hits 1", "next round", "attack Ana Bo bite")
    assert fight.asks("attack", "Ana") == (6, 6)
    assert fight.do("cancel", "next round").refusal("attack Ana Bo bite") == "DA-BITE"


def test_da_bite_needs_fangs_unless_forced():
    fight = holding("grapple", "set Ana mortal").do("next round")
    assert fight.refusal("attack Ana Bo bite") == "DA-BITE"
    assert fight.do("attack Ana Bo bite force").roll("attack", "Ana")


def test_da_bear_hug_crushes_at_once():
    fight = dark_ages("attack Ana Bo bear-hug defense=none")
    assert fight.asks("attack", "Ana") == (5, 6)
    assert fight.do("hits 1").asks("damage", "Ana") == (3, 6)
    fight.do("hits 1", "hits 0")
    assert (fight.marks("Bo"), fight.flags("Bo")) == ({"bashing": 1}, {"held"})


def test_da_bear_hug_goes_on_after_a_tie():
    fight = holding("bear-hug").do("next round", "hits 2", "hits 2", "choose continue")
    assert fight.asks("damage", "Ana") == (3, 6)
    assert fight.finish().flags("Bo") == {"held"}


@pytest.mark.parametrize("answers", [("hits 1", "hits 2"), ("hits 2", "hits 1", "choose stop")])
def test_da_bear_hug_ends(answers):
    fight = holding("bear-hug").do("next round", *answers)
    assert (fight.question, fight.flags("Bo")) == (None, set())


def test_da_bear_hug_leads_to_a_bite():
    fight = holding("bear-hug").do("next round", "hits 2", "hits 0", "choose hold")
    assert fight.do("attack Ana Bo bite").asks("attack", "Ana") == (8, 6)


def test_da_bear_hug_on_the_helpless_needs_no_struggle():
    fight = holding("bear-hug").do("damage Bo 7 bashing", "next round")
    assert fight.question.purpose == "hold"


def test_da_bear_hug_lets_the_dazed_recover():
    fight = holding("bear-hug").do("next round").finish().do("flag Bo dazed")
    fight.do("next round").finish().do("next round").finish()
    assert "dazed" not in fight.flags("Bo")


def test_da_bear_hug_does_not_crush_while_the_holder_is_dazed():
    fight = holding("bear-hug", "set Bo wits=5").do("flag Ana dazed rounds=2", "next round")
    fight.do("hits 2", "hits 0")
    assert fight.question is None or "continue" not in fight.question.options


def clinching(ana, bo):
    fight = holding("clinch").do("next round", f"hits {ana}", f"hits {bo}")
    assert fight.asks("damage", "Ana") == (3, 6)
    assert fight.do("hits 2").asks("damage", "Bo") == (2, 6)
    return fight.do("hits 2", "hits 0", "hits 0")


def test_da_clinch_hurts_both_and_goes_on_after_a_tie():
    fight = clinching(1, 1)
    assert (fight.marks("Ana"), fight.marks("Bo")) == ({"bashing": 1}, {"bashing": 2})
    assert (fight.question, fight.flags("Bo")) == (None, {"held"})


@pytest.mark.parametrize(("ana", "bo", "winner"), [(2, 1, "Ana"), (1, 2, "Bo")])
@pytest.mark.parametrize(("choice", "flags"), [("continue", {"held"}), ("stop", set())])
def test_da_clinch_winner_decides(ana, bo, winner, choice, flags):
    fight = clinching(ana, bo)
    assert fight.question.who == winner
    assert fight.do(f"choose {choice}").flags("Bo") == flags


def test_da_clinch_struggle_begins_in_the_next_round():
    assert holding("clinch").do("next").refusal("struggle Bo") == "DA-CLINCH"


def test_da_bear_hug_has_one_struggle_a_round():
    fight = holding("bear-hug").do("next round", "hits 2", "hits 0", "choose hold")
    fight.do("attack Ana Bo bear-hug")
    assert fight.asks("damage", "Ana") == (3, 6)


def test_da_grapple_struggle_with_willpower():
    fight = holding("grapple").do("struggle Bo willpower", "hits 0", "hits 0")
    assert fight.flags("Bo") == set()


def test_da_grapple_by_a_second_keeps_or_ends_the_first_hold_openly():
    fight = holding("grapple", "add Cy").do("attack Cy Bo grapple force", "hits 1")
    assert fight["Bo"].flag("held").by == "Ana" or any("Ana lets go" in it for it in fight.log)
