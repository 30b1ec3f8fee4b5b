"""`nightfray odds`."""

import io
import json
import sys

import pytest

from nightfray.tui.cli.main import main


@pytest.fixture
def odds(capsys):
    def ask(options):
        assert main(["odds", *options.split()]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else out

    return ask


def test_a_classic_roll(odds):
    answer = odds("--rules v20 --pool 2 --difficulty 6 --json")
    assert answer["successes"] == pytest.approx([0.35, 0.4, 0.25])
    assert (answer["success"], answer["botch"], answer["mean"]) == pytest.approx((0.65, 0.09, 0.9))


def test_a_v5_roll(odds):
    answer = odds("--rules v5 --pool 2 --difficulty 1 --hunger 1 --json")
    assert answer["successes"] == pytest.approx([0.25, 0.5, 0.24, 0, 0.01])
    assert (answer["messy"], answer["bestial"]) == pytest.approx((0.01, 0.05))
    assert odds("--rules v5 --pool 2 --difficulty 1 --json")["critical"] == pytest.approx(0.01)


def test_options_and_house_rules_reach_the_roll(odds, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('rules = "dark-ages"\nones_cancel = false\n')
    roll = f"--house {house} --pool 1 --difficulty 6 --json"
    assert odds(f"{roll} --specialty")["success"] == pytest.approx(0.75)
    assert odds(f"{roll} --willpower")["success"] == pytest.approx(1)
    assert odds(f"{roll} --willpower --set willpower=three-dice")["dice"] == 4


def test_what_is_left_out_makes_a_table(odds):
    assert len(odds("--pool 5 --json")["table"]) == 8
    assert len(odds("--pool 15 --difficulty 6 --table --json")["table"]) == 13 * 8
    assert "Chance of a botch" in odds("")
    assert "Chance of a bestial failure" in odds("--rules v5 --hunger 2 --difficulty 3")


@pytest.mark.parametrize(("encoding", "block"), [("utf-8", "█"), ("latin-1", "#")])
def test_the_chart_is_drawn_in_what_the_terminal_has(monkeypatch, encoding, block):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding))
    main(["odds", "--pool", "2", "--difficulty", "6"])
    assert f"1  {block * 36}    40.0%     65.0%" in out.buffer.getvalue().decode()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pool 101", "--pool must be a number from 0 to 100"),
        ("--pool 0", "no dice to roll"),
        ("--difficulty 1", "--difficulty must be"),
        ("--hunger 2", "no Hunger dice"),
        ("--rules v5 --hunger 6", "from 0 to 5"),
        ("--rules v5 --willpower", "re-roll"),
        ("--set ones=no", "unknown setting"),
    ],
)
def test_an_error_is_one_line(capsys, options, cause):
    assert main(["odds", *options.split()]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)
