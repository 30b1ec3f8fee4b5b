"""`nightfray`, with no command: the home screen."""

import argparse

from nightfray.tui.cli.screen import run_screen


def run(args: argparse.Namespace) -> int:
    return run_screen(lambda app: app.go_home())
