"""Templates choose words and never calculate, and every mistake has a label for reports."""

import re
from collections import defaultdict
from pathlib import Path

import jinja2
import pytest
from jinja2 import nodes
from quizgen.question_templates.concepts.bank import bank

from quizgen.content.templates import Templates
from quizgen.items.wording import Wording

ROOT = Path(__file__).parent.parent.parent
BUILT_IN = ROOT / "question_templates"
TEMPLATES = [
    path
    for folder in (BUILT_IN, ROOT / "examples" / "families")
    for path in sorted(folder.rglob("*.j2"))
]
OPERATORS = (nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod, nodes.Pow)
ARITHMETIC_FILTERS = {"abs", "float", "int", "max", "min", "round", "sum"}
MISTAKE_BLOCK = re.compile(r"\{%-? block mistake_(\w+) -?%\}\n(.*?)\{%-? endblock", re.S)
LABEL = re.compile(r"\*([^*\n]+)\*\n\n")


def arithmetic_lines(source):
    template = jinja2.Environment().parse(source)
    found = list(template.find_all(OPERATORS))
    for sign in template.find_all((nodes.Neg, nodes.Pos)):
        if not isinstance(sign.node, nodes.Const):  # The -1 of `merges[-1]` is only a literal.
            found.append(sign)
    for call in template.find_all(nodes.Filter):
        names = {call.name}
        if call.name == "map":
            names |= {each.value for each in call.args if isinstance(each, nodes.Const)}
        if names & ARITHMETIC_FILTERS:
            found.append(call)
    return sorted({node.lineno for node in found})


def mistakes():
    """The file, id and source of each mistake's wording."""
    for path in TEMPLATES:
        source = path.read_text("utf-8")
        if path.parent.name == "mistakes":
            yield path.name, path.name.removesuffix(".md.j2"), source
        for name, body in MISTAKE_BLOCK.findall(source):
            yield path.name, name.replace("_", "-"), body


def label_of(source):
    opening = LABEL.match(source)
    return opening[1] if opening else ""


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_template_does_no_arithmetic(path):
    assert arithmetic_lines(path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "expression", ["n - 1", "2 ** n", "-n", "xs[n // 2]", "xs | sum", "xs | map('abs')"]
)
def test_arithmetic_is_noticed(expression):
    assert arithmetic_lines("{{ " + expression + " }}") == [1]


def test_every_mistake_block_is_checked():
    blocks = [
        block.name
        for path in TEMPLATES
        for block in jinja2.Environment().parse(path.read_text("utf-8")).find_all(nodes.Block)
        if block.name.startswith("mistake")
    ]
    shared = list((BUILT_IN / "shared" / "mistakes").glob("*.j2"))
    assert blocks.count("mistake") == 1  # The statements' block, which has a test of its own.
    assert len(list(mistakes())) == len(blocks) - 1 + len(shared) > 150


def test_every_mistake_opens_with_a_short_neutral_label():
    for file, mistake_id, source in mistakes():
        label, place = label_of(source), f"{mistake_id} in {file}"
        assert 2 <= len(label.split()) <= 6, place
        assert re.fullmatch(r"[A-Z][A-Za-z ,'-]+", label), place  # So no values and no full stop.
        assert not re.search(r"\b(you|your|yours|forgot|failed|careless)\b", label, re.I), place


def test_ids_and_labels_match_one_to_one():
    labels, ids = defaultdict(set), defaultdict(set)
    for _, mistake_id, source in mistakes():
        labels[mistake_id].add(label_of(source))
        ids[label_of(source).casefold()].add(mistake_id)
    assert {name: found for name, found in labels.items() if len(found) > 1} == {}
    assert {label: found for label, found in ids.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    ("true", "opening"), [(True, "True statement rejected"), (False, "False statement accepted")]
)
def test_a_misjudged_statement_is_labelled_with_its_text(true, opening):
    wording = Wording(Templates([BUILT_IN]), "concepts/statements.md.j2", {})
    labels = set()
    for twin in bank():
        statement = twin.statement(true)
        label = wording.mistake(statement.id, "A", misjudged=[("I", statement)]).label
        assert label == f"{opening}: {statement.text.removesuffix('.')}"
        labels.add(label)
    assert len(labels) == len(bank())
