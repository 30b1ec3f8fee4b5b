"""The screen's speed in a real pty, beside a bare Textual app; and opening a long fight."""

import compileall
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.fights import build
from tests.terminal import PROGRAM, Terminal

LAUNCHES, REPEATS, IDLE_SECONDS, QUIET = 7, 30, 5, 0.08
BARE = (sys.executable, Path(__file__).with_name("bare.py"))


def burst(terminal, first_within=2.0):
    """When the last byte came, and how many did. They are emulated only afterwards."""
    data, last = terminal.receive(first_within), time.perf_counter()
    while data and (more := terminal.receive(QUIET)):
        data, last = data + more, time.perf_counter()
    terminal.show(data)
    return last, len(data)


def launch(command, ready):
    started = time.perf_counter()
    terminal, seen = Terminal(*command), b""
    while ready.encode() not in seen:
        seen += terminal.receive(1)
        assert terminal.process.poll() is None, seen
    took = time.perf_counter() - started
    terminal.show(seen)
    burst(terminal, 0.5)
    return terminal, took * 1000


def press(terminal, key):
    """Milliseconds from the key to the last byte of its answer, and the bytes."""
    time.sleep(random.uniform(0, 0.017))  # so as not to fall into step with the frame timer
    sent = time.perf_counter()
    terminal.type(key)
    last, size = burst(terminal)
    return (last - sent) * 1000 if size else math.inf, size


def medians(samples):
    return tuple(statistics.median(column) for column in zip(*samples, strict=True))


def memory(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def idle(terminal):
    def cpu():
        tasks = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    before, size = cpu(), len(terminal.receive(IDLE_SECONDS))
    return size, 100 * (cpu() - before) / IDLE_SECONDS


def play(terminal):
    taken = {name: [] for name in ("select", "attack", "undo", "replay step", "replay jump")}
    taken["select"] = [press(terminal, "j") for _ in range(REPEATS)]
    for _ in range(REPEATS):
        press(terminal, "a")
        taken["attack"].append(press(terminal, "\r"))
        taken["undo"].append(press(terminal, "u"))
        press(terminal, " ")
    press(terminal, "R")
    entries = int(re.search(r"entry \d+ of (\d+)", terminal.text)[1])
    for _ in range(REPEATS):
        press(terminal, f"g{random.randrange(10, entries)}")
        taken["replay jump"].append(press(terminal, "\r"))
        taken["replay step"].append(press(terminal, "k"))
    press(terminal, "q")
    return {name: medians(samples) for name, samples in taken.items()}


def launches(small):
    """By turns, so that a busy moment on the machine weighs on both alike."""
    taken = []
    for _ in range(LAUNCHES):
        pair = []
        for command, ready in ((BARE, "Keys"), ((PROGRAM, "play", small), "help")):
            terminal, took = launch(command, ready)
            with terminal:
                pair.append(took)
        taken.append(pair)
    return medians(taken)


def timed(*arguments):
    """Seconds and peak megabytes of one command."""
    started = time.perf_counter()
    process = subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def small_fight(small):
    bare_launch, our_launch = launches(small)
    print(
        f"launch: {our_launch:.0f} ms, {our_launch / bare_launch:.2f}x the bare {bare_launch:.0f}"
    )
    with launch(BARE, "Keys")[0] as bare:
        key = medians([press(bare, "j") for _ in range(REPEATS)])[0]
        bare_memory = memory(bare.process.pid)
    with launch((PROGRAM, "play", small), "help")[0] as ours:
        figures = play(ours)
        (size, cpu), used = idle(ours), memory(ours.process.pid)
    for name, (took, sent) in figures.items():
        print(
            f"{name}: {took:.1f} ms, {took / key:.1f}x the bare key's {key:.1f}; {sent:.0f} bytes"
        )
    print(f"idle: {size} bytes, {cpu:.2f}% of a core")
    print(f"memory: {used:.0f} MB, {used / bare_memory:.2f}x the bare {bare_memory:.0f}")
    return figures


def large_fight(folder, small_figures):
    # Built apart, since a child would inherit this process's peak memory.
    for entries in (3_000, 30_000):
        code = f"build(Path({str(folder / str(entries))!r}), 200, {entries})"
        imports = "from pathlib import Path; from tests.benchmarks.fights import build"
        subprocess.run([sys.executable, "-c", f"{imports}; {code}"], check=True)
    for command in ("show", "verify"):
        (short, _), (long, peak) = (timed(command, folder / name) for name in ("3000", "30000"))
        print(
            f"{command}, 30,000 entries: {long:.1f} s, {long / short:.1f}x 3,000's; {peak:.0f} MB"
        )
    with launch((PROGRAM, "play", shutil.copy(folder / "30000", folder / "large")), "help")[
        0
    ] as ours:
        for name, (took, _) in play(ours).items():
            print(f"large {name}: {took:.1f} ms, {took / small_figures[name][0]:.1f}x the small")
        print(f"large memory: {memory(ours.process.pid):.0f} MB")


def main():
    # An install compiles its modules, as Textual's are; a working copy may not have been.
    for package in ("rules", "tui", "themes"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["NIGHTFRAY_HOME"] = name
        figures = small_fight(build(folder / "small", 11, 300))
        if "--small" not in sys.argv:
            large_fight(folder, figures)


if __name__ == "__main__":
    main()
