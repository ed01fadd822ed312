"""Compares an item's key with the one that the independent oracle works out."""

import json

import pytest
from oracle import solver
from oracle.basics import members, sets

from quizgen.export.json_items import encode_item


def check(built):
    data = json.loads(encode_item(built))
    expected = solver(data["family"])(data["given"])
    kind, value, options = data["answer"]["kind"], data["answer"]["value"], data["options"]
    if kind in ("choice", "select"):
        claims = [option["about"] for option in options]
        right = [o["letter"] for o in options if expected(o["about"], claims)]
        assert right == list(value) == [o["letter"] for o in options if o["correct"]], built.id
    elif kind in ("number", "numbers"):
        assert value == pytest.approx(expected, abs=1e-9), built.id
    elif kind == "history":
        assert list(map(members, value)) == list(map(members, expected)), built.id
        assert [m["height"] for m in value] == pytest.approx([m["height"] for m in expected])
    elif kind == "order":
        assert tuple(value) in expected, built.id
        assert all((tuple(o["text"].split()) in expected) == o["correct"] for o in options)
    else:
        assert (sets(value) if kind == "partition" else frozenset(value)) == expected, built.id
