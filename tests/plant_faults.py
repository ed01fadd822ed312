"""Mutation testing of the core and the graders: python tests/plant_faults.py [COUNT]

Plants one random fault at a time in a copy of the package, and lists those that no test notices.
"""

import ast
import copy
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
TESTS = {
    "core/*.py": ["test_definitions.py", "test_published.py", "test_core.py"],
    "answers/*.py": ["test_answers.py", "test_grading.py"],
    "items/grading.py": ["test_grading.py"],
}
# These only propose wrong options or word an instruction; the audit covers them.
NOT_GRADING = (
    "vary",
    "traits",
    "instruction",
    "rounding_instruction",
    "working_advice",
    "resembles",
    "_reach",
    "_sort",
)
OPPOSITES = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.And, ast.Or),
]
SWAPS = dict(OPPOSITES) | {b: a for a, b in OPPOSITES} | {ast.Mult: ast.Add, ast.FloorDiv: ast.Mult}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def spoil(node):
    """True if it was changed."""
    if isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
        node.ops[0] = SWAPS[type(node.ops[0])]()
    elif isinstance(node, ast.BinOp | ast.BoolOp) and type(node.op) in SWAPS:
        node.op = SWAPS[type(node.op)]()
    elif isinstance(node, ast.Name) and node.id in NAMES:
        node.id = NAMES[node.id]
    elif isinstance(node, ast.Constant) and type(node.value) is int and node.value < 3:
        node.value += 1
    else:
        return False
    return True


def sites():
    for pattern, tests in TESTS.items():
        for path in sorted((ROOT / "quizgen").glob(pattern)):
            tree = ast.parse(path.read_text("utf-8"))
            left_out = {
                inner
                for f in ast.walk(tree)
                if getattr(f, "name", "") in NOT_GRADING
                for inner in ast.walk(f)
            }
            for index, node in enumerate(ast.walk(tree)):
                if node not in left_out and spoil(copy.deepcopy(node)):
                    yield path.relative_to(ROOT), index, tests


def passes(work, tests):
    """A fault that makes the tests hang counts as caught."""
    command = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-x",
        "-o",
        "addopts=",
        "-p",
        "no:cacheprovider",
    ]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    try:
        return not subprocess.run(
            command + [f"tests/{name}" for name in tests],
            cwd=work,
            env=environment,
            capture_output=True,
            timeout=60,
        ).returncode
    except subprocess.TimeoutExpired:
        return False


def survives(work, path, index, tests):
    source = (ROOT / path).read_text("utf-8")
    tree = ast.parse(source)
    node = list(ast.walk(tree))[index]
    before = ast.unparse(node)
    spoil(node)
    (work / path).write_text(ast.unparse(tree), "utf-8")
    passed = passes(work, tests)
    (work / path).write_text(source, "utf-8")
    if passed:
        print(f"{path}:{node.lineno}: {before[:50]}  ->  {ast.unparse(node)[:50]}", flush=True)
    return passed


if __name__ == "__main__":
    everywhere = list(sites())
    chosen = random.sample(everywhere, min(len(everywhere), int([*sys.argv, 100][1])))
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("quizgen", "tests"):
            shutil.copytree(
                ROOT / folder, Path(scratch, folder), ignore=shutil.ignore_patterns("__pycache__")
            )
        if not all(passes(Path(scratch), tests) for tests in TESTS.values()):
            sys.exit("The tests fail, or are too slow here, with no fault planted.")
        missed = sum(survives(Path(scratch), *site) for site in chosen)
    print(
        f"{len(chosen) - missed} of {len(chosen)} faults "
        f"were caught; there are {len(everywhere)} sites."
    )
