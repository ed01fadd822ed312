"""A solution as a document, abridged where the working would be too long to follow."""

import re
from collections import Counter

from quizgen.content.blocks import Table
from quizgen.content.notation import braces, decimal, exact_form, is_short, nickname
from quizgen.core.clusters import Cluster
from quizgen.core.exact import mean
from quizgen.core.tree import Merge, Tree
from quizgen.export.document import Document, Entry, PageSetup, Section
from quizgen.items import catalogue
from quizgen.items.working import working
from quizgen.render.text import inline
from quizgen.solver.pictures import heat_map_figure, numbered_clusters, tree_figure
from quizgen.solver.solution import Solution

_ROOT_BRACKETS = re.compile(r"√\((\d+)\)")
_FULL_WORKING = 10


def document(
    solution: Solution, title: str, setup: PageSetup, *, heat_map: bool = False
) -> Document:
    scenario, tree, other = solution.scenario, solution.tree, solution.alternative
    full = scenario.size <= _FULL_WORKING
    figure = tree_figure(solution)
    numbered = numbered_clusters(solution) if figure.sideways or heat_map else {}
    facts = {
        "solution": solution,
        "scenario": scenario,
        "setting": scenario.setting,
        "n": scenario.size,
        "linkage": scenario.linkage,
        "metric": scenario.metric,
        "tree": tree,
        "full": full,
        "merges": _merges(tree, full),
        "other_merges": _merges(other, full) if other else None,
        "other_cut": solution.cut(other) if other else None,
        "figure": figure,
        "heat_map": heat_map_figure(solution) if heat_map else None,
        "numbered": numbered,
        "merges_kept": None if solution.k is None else scenario.size - solution.k,
        "cross_table": _cross_table(solution, numbered),
        "mean_silhouette": mean(solution.silhouettes.values()) if solution.silhouettes else None,
    }
    if full and scenario.linkage != "diana":
        facts |= working(scenario, len(tree.merges))
    blocks = catalogue.templates().render("solve.md.j2", None, facts)
    return Document(title, [Section("notes", "", [Entry("", blocks)])], footer=title, setup=setup)


def _merges(tree: Tree, full: bool) -> Table:
    def name(cluster: Cluster) -> str:
        if full and len(braces(cluster)) < 24:
            return braces(cluster)
        return f"step {tree.step_of[cluster]}" if len(cluster) > 1 else cluster.first

    def exact(merge: Merge) -> str:
        if is_short(merge.height):
            return ""
        spelt = str(merge.height).replace("*sqrt", "sqrt").replace("sqrt", "√").replace("-", "−")
        form = exact_form(merge.height)
        written = inline(form) if form else _ROOT_BRACKETS.sub(r"√\1", spelt)
        return written if len(written) <= 18 else ""

    rows = [
        (
            str(step),
            f"{name(m.left)} + {name(m.right)}",
            decimal(m.height, 4 if m.height >= 0.1 else None),
            exact(m),
        )
        for step, m in enumerate(tree.merges, 1)
    ]
    columns = 4 if any(row[3] for row in rows) else 3
    return Table(
        ("Step", "Joins", "Height", "Exactly")[:columns], tuple(row[:columns] for row in rows)
    )


def _cross_table(solution: Solution, numbered: dict[int, Cluster]) -> Table | None:
    """How many of each true class are in each cluster."""
    if not (solution.classes and solution.clusters):
        return None
    headed = [(str(number), cluster) for number, cluster in numbered.items()]
    headed = headed or [(nickname(cluster), cluster) for cluster in solution.clusters]
    names = list(dict.fromkeys(solution.classes.values()))
    rows = []
    for heading, cluster in headed:
        count = Counter(solution.classes[x] for x in cluster)
        rows.append((heading, *(str(count[name]) for name in names)))
    return Table(("Cluster", *names), tuple(rows))
