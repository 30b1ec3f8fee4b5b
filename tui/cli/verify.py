"""`nightfray verify`."""

import argparse

from nightfray.rules.core import text
from nightfray.tui.cli import common
from nightfray.tui.store.encounter import Damage
from nightfray.tui.store.format import newer, spaced
from nightfray.tui.store.verify import TRUSTED, Findings, verify

_MOST_LISTED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_file(parser)
    parser.add_argument("--code", help="a code that someone noted during the fight")
    parser.add_argument("--json", action="store_true", help="as one JSON object")


def run(args: argparse.Namespace) -> int:
    encounter = common.open_to_read(args.file, quiet=True)
    with common.progress("Verifying") as report:
        findings = verify(encounter, args.code, report)
    faults = [*map(str, findings.wrong[:1]), *([str(findings.damage)] if findings.damage else [])]
    faults += [cause] if (cause := newer(encounter.header.version)) else []
    faults += [] if findings.whole else ["no entry has that code"]
    if args.json:
        common.say_json({"ok": not faults, **_as_json(findings), "code": encounter.code()})
    else:
        trusted = ", ".join(f"{findings.trusted[what]} {what}" for what in TRUSTED)
        lines = [*_file(findings), *_rulings(findings), f"On trust: {trusted}."]
        common.say([*lines, f"The last code is {spaced(encounter.code())}."])
    if faults:
        common.complain(f"{encounter.path}: {faults[0]}")
    return 1 if faults else 0


def _file(findings: Findings) -> list[str]:
    if findings.damage:
        lines = [f"File: not whole. Entry {findings.damage.entry} {findings.damage.cause}."]
    elif not findings.whole:
        lines = ["File: not whole. No entry has that code: it was rewritten, or its end cut off."]
    else:
        lines = [
            f"File: whole, {text.count(findings.entries, 'entry', 'entries')} in an unbroken chain."
        ]
    if findings.vouched is not None:
        lines.append(f"  The code is entry {findings.vouched}'s: nothing up to there has changed.")
    elif not findings.code_given:
        lines.append("  Without --code, a rewritten chain or a cut-off end would not show.")
    return (
        lines + ["  It ends in an unfinished line, which was never acknowledged."] * findings.torn
    )


def _listed(faults: list[Damage]) -> list[str]:
    more = [f"  and {len(faults) - _MOST_LISTED} more"] if len(faults) > _MOST_LISTED else []
    return [*(f"  {fault}" for fault in faults[:_MOST_LISTED]), *more]


def _rulings(findings: Findings) -> list[str]:
    lines = ["Rulings: they do not all hold." if findings.wrong else "Rulings: they hold."]
    lines += _listed(findings.wrong)
    if findings.unconfirmed:
        lines.append(
            f"Unconfirmed: {len(findings.unconfirmed)}, made under an older revision of the rules."
        )
    return lines + _listed(findings.unconfirmed)


def _as_json(findings: Findings) -> dict[str, object]:
    def faults(found: list[Damage]) -> list[dict[str, object]]:
        return [fault._asdict() for fault in found]

    return {
        "whole": findings.whole,
        "entries": findings.entries,
        "damage": findings.damage._asdict() if findings.damage else None,
        "code_entry": findings.vouched,
        "wrong": faults(findings.wrong),
        "unconfirmed": faults(findings.unconfirmed),
        "trusted": {text.slug(what).replace("-", "_"): findings.trusted[what] for what in TRUSTED},
    }
