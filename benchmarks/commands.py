"""Whole-process wall times, as a user meets them."""

import csv
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

from quizgen.exams import exam
from quizgen.export.formats import FORMATS
from quizgen.items.recipe import LINKAGE_NAMES

R_EXAMS = None
PEER = "--family merge-height --linkage complete --metric euclidean --size 6 --choices 5"
PEER_BLUEPRINT = """[[questions]]
family = "merge-height"
count = 10
linkage = "complete"
metric = "euclidean"
size = 6
choices = 5
"""


def measure(command, repeats=1):
    """The median seconds, and the peak megabytes of the largest process."""
    times = []
    for _ in range(repeats):
        shutil.rmtree("out", ignore_errors=True)
        start = time.perf_counter()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(command, env=os.environ | {"R_ENABLE_JIT": "0"}, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - start)
        assert status == 0, command
    return sorted(times)[repeats // 2], round(usage.ru_maxrss / 1024)


def quizgen(arguments, repeats=1):
    return measure([sys.executable, "-m", "quizgen", *arguments.split()], repeats)


def beside_r_exams():
    Path("peer.toml").write_text(PEER_BLUEPRINT, "utf-8")
    yield "Task", "quizgen", "R/exams", "Ratio"
    for name, ours, task, count in (
        ("1,000 items to Moodle", f"generate {PEER} --count 1000 -o b.xml", "moodle", 1000),
        (
            "1,000 items to Canvas",
            f"generate {PEER} --count 1000 --format canvas -o b.zip",
            "canvas",
            1000,
        ),
        ("30 PDF papers of 10, with solutions", "exam peer.toml --versions 30 -o out", "pdf", 30),
        ("Audit 1,000 variants", "audit --family merge-height --count 1000", "stress", 1000),
        ("One question, as HTML", f"generate {PEER} --count 1 -o one.html", "html", 1),
    ):
        seconds, _ = quizgen(ours, 3)
        if not R_EXAMS:
            yield name, f"{seconds:.2f} s", "", ""
            continue
        script, exercise = R_EXAMS / "time_exams.R", R_EXAMS / "hclust.Rnw"
        theirs, _ = measure(
            ["Rscript", script, task, str(count), exercise, "."], 3 if count == 1 else 1
        )
        yield name, f"{seconds:.2f} s", f"{theirs:.2f} s", f"{theirs / seconds:.1f}×"


def formats():
    yield "Format", "10 mixed items", "100", "1,000"
    for name in FORMATS:
        runs = (
            quizgen(f"generate --count {n} --format {name} -o file")[0] for n in (10, 100, 1000)
        )
        yield name, *(f"{seconds:.2f} s" for seconds in runs)
    yield "Command", "Time"
    for command in (
        "--help",
        "list",
        "practice --plain",
        "mock --plain --new",
        "progress",
        "lesson linkage",
    ):
        yield command, f"{quizgen(command, 3)[0]:.2f} s"


def scale():
    Path("peer.toml").write_text(PEER_BLUEPRINT, "utf-8")
    yield "Task", "A tenth", "In full", "Growth", "Peak memory"
    for name, command, count in (
        ("10,000 items to Moodle", f"generate {PEER} --format moodle -o file --count", 10_000),
        ("10,000 items to Canvas", f"generate {PEER} --format canvas -o file --count", 10_000),
        ("10,000 items to QTI", f"generate {PEER} --format qti -o file --count", 10_000),
        ("10,000 items to Anki", f"generate {PEER} --format anki -o file --count", 10_000),
        ("1,000 PDF papers of 10", "exam peer.toml -o out --versions", 1000),
    ):
        (small, _), (large, memory) = (quizgen(f"{command} {n}") for n in (count // 10, count))
        yield name, f"{small:.1f} s", f"{large:.1f} s", f"{large / small:.1f}×", f"{memory} MB"
    Path("class.toml").write_text(
        '[[questions]]\ntopic = ["partitions", "linkage"]\nlevel = 3\ncount = 20', "utf-8"
    )
    timings = []
    for students in (100, 1000):
        quizgen(f"exam class.toml --versions {students} --format json -o class{students}")
        _write_responses(Path(f"class{students}"))
        timings.append(quizgen(f"grade class{students} responses.csv --feedback none"))
    (small, _), (large, memory) = timings
    yield (
        "Mark 1,000 students by 20",
        f"{small:.1f} s",
        f"{large:.1f} s",
        f"{large / small:.1f}×",
        f"{memory} MB",
    )


def _write_responses(folder):
    with Path("responses.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", "version", *(f"q{n}" for n in range(1, 21))])
        for version in map(exam.decode_version, exam.load(exam.locate(folder)).versions):
            items = [task.item for task in version.tasks()]
            answers = [random.choice((item.right_text, item.mistakes[0].text)) for item in items]
            writer.writerow([f"student {version.code}", version.code, *answers])


def solve():
    shapes = {
        "decimals": lambda i: [round(random.gauss(0, 9), 3) for _ in range(4)],
        "grid": lambda i: [i % 15, i // 15],
        "tied pairs": lambda i: [(i // 2) ** 2 * 7 + i % 2, i // 2 % 5 * 9],
        "chain": lambda i: [round(1.06**i, 4), i % 3],
    }
    yield "Observations", "Data", "Slowest linkage", "Time"
    for size in (50, 200):
        for name, point in shapes.items():
            Path("d.csv").write_text(
                "\n".join(",".join(map(str, point(i))) for i in range(size)), "utf-8"
            )
            seconds, linkage = max(
                (quizgen(f"solve d.csv --k 3 --linkage {x}")[0], x) for x in LINKAGE_NAMES
            )
            yield size, name, linkage, f"{seconds:.1f} s"
