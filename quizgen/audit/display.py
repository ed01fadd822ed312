"""The audit on a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from quizgen.audit.run import MOST_LEAD, Report


def print_table(reports: Iterable[Report]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    table.add_column("family", no_wrap=True)
    for heading in ("items", "failed", "repeats", "redraws", "ms", "named", "lead"):
        table.add_column(heading, justify="right")
    table.add_column("")
    problems, doubtful = [], []
    for r in reports:
        figures = (r.items, r.failures, r.repeats, f"{r.redraws:.1f}", f"{r.ms_per_item:.1f}")
        verdict = "[green]pass" if r.passed else "[bold red]FAIL"
        if r.passed and r.lead > MOST_LEAD:
            doubtful.append(r.family)
        table.add_row(
            r.family, *map(str, figures), f"{r.named:.0%}", f"{100 * r.lead:+.1f}", verdict
        )
        problems += [f"{r.family}: {problem}" for problem in r.problems]
    Console().print(table)
    print("\nRedraws and ms are per item. Lead is the best blind guesser's, in points over chance.")
    print("Named is the share of wrong options that come from a named mistake.")
    if doubtful:
        print(f"The lead of {', '.join(doubtful)} may be luck. A larger --count would tell.")
    print("\n".join(problems) or ("No fault was found." if doubtful else "Every guarantee holds."))
