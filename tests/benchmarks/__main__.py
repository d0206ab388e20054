"""Prints a Markdown table for each benchmark: `python -m tests.benchmarks [--quick] [NAME ...]`.

Each module's `run(quick)` yields (case, our figure, the reference figure, the least ratio wanted), and
perhaps a unit other than seconds. The ratio is the reference over ours, so more is better.
"""

import argparse
import importlib
import subprocess
import sys

from svmgui.app.main import keep_libraries_on_one_thread

NAMES = ("fitting", "dragging", "responsiveness", "launching", "growth", "search", "reading", "exporting")
AS_THE_WINDOW_RUNS = ("dragging", "responsiveness", "growth")


def written(value, unit):
    if unit != "s":
        return f"{float(f'{value:.3g}'):g} {unit}"
    return f"{1000 * value:.3g} ms" if value < 1 else f"{value:.3g} s"


def print_table(name, quick):
    if name in AS_THE_WINDOW_RUNS:
        keep_libraries_on_one_thread()
    print(f"\n## {name}\n\n| Case | svmgui | Reference | Ratio | Target |\n|---|--:|--:|--:|--:|", flush=True)
    for case, ours, reference, target, *rest in importlib.import_module(f"tests.benchmarks.{name}").run(
        quick
    ):
        unit, ratio = rest[0] if rest else "s", reference / max(ours, 1e-12)
        verdict = f"{target:g}×" + (" **missed**" if ratio < target else "")
        shown = f"{ratio:.3g}×" if ratio < 1000 else "over 1000×"
        print(
            f"| {case} | {written(ours, unit)} | {written(reference, unit)} | {shown} | {verdict} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--quick", action="store_true", help="leave out the largest cases")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    if len(arguments.names) == 1:
        return print_table(arguments.names[0], arguments.quick)
    # A process each, so that one benchmark's threads and memory cannot slow the next.
    command = [sys.executable, "-m", "tests.benchmarks", *["--quick"] * arguments.quick]
    return max(subprocess.call([*command, name]) for name in arguments.names or NAMES)


if __name__ == "__main__":
    sys.exit(main())
