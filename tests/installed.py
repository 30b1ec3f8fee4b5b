"""Plays with whichever Nightfray is installed, touching every kind of file that it ships."""

import subprocess

from terminal import PROGRAM, Terminal

SCRIPT = """\
add Ana like=neonate pc
add Guard x2 like=ghoul-guard
start
attack Ana Guard1 defense=dodge
"""


def nightfray(*words, typed=""):
    done = subprocess.run([PROGRAM, *words], input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


if __name__ == "__main__":
    for rules in ("dark-ages", "v20", "v5", "v5-book"):
        assert "Ana attack" in nightfray("run", rules, "--rules", rules, typed=SCRIPT)
        assert "they hold" in nightfray("verify", rules)
        assert "Initiative" in nightfray("rules", rules, "initiative")
    with Terminal(PROGRAM, "demo") as terminal:
        terminal.wait_for("Guide 1/7").type("a\r")
        terminal.wait_for("Aldric attack").type("q")
        assert terminal.wait_for_exit() == 0
