"""`nightfray demo`."""

import argparse

from nightfray.tui.cli import common
from nightfray.tui.cli.screen import run_screen


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_rules(parser, "whose demo to play (default: dark-ages)")
    parser.add_argument("--seed", type=int, help="repeatable dice, marked as such in the log")


def run(args: argparse.Namespace) -> int:
    return run_screen(lambda app: app.open_demo(args.rules or "dark-ages", args.seed))
