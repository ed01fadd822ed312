"""How each kind of answer is read and scored."""

from fractions import Fraction

import pytest
from answer_samples import ABC, HISTORY, ORDER, ROW

from quizgen.answers import (
    ChoiceKey,
    ClusterKey,
    NumberKey,
    NumbersKey,
    OrderKey,
    PartitionKey,
    SelectKey,
)
from quizgen.core.clusters import Partition
from quizgen.core.exact import sqrt
from quizgen.errors import Unreadable

HALF = Fraction(1, 2)
NAMES = PartitionKey.of(Partition.of([["New York", "St. Louis"], ["P1"], ["P10"]]))


def score(key, text):
    return key.score(key.read(text))


def cases(key, *texts):
    return [(key, text) for text in texts]


RIGHT = [
    *cases(NumberKey.exact(Fraction(13, 2)), "6.5", "6,5", "13/2", " 6.50. ", "h = 6.5", "65e-1"),
    *cases(NumberKey.calculated(sqrt(8)), "sqrt(8)", "2√2", "2*SQRT(2)", "8^0.5", "2.82", "2,828"),
    *cases(NumberKey.calculated(-HALF), "−0.5", "-1/2", "-.5", "-50%", "-½"),
    *cases(NumberKey.count(1225), "1,225", "1225", "1 225", "1.225", "50*49/2", "35²"),
    *cases(ROW, "4 7.5 9", "4; 7,5; 9", "4, 7.5, 9", "4,7.5,9", "4 7,5 9", "[4, 15/2 and 9]."),
    *cases(ClusterKey(("A", "C"), tuple("ABC")), "A, C", "{A,C}", "ca", "a and c.", "A+C"),
    *cases(ABC, "{A,B} {C}", "{{A,B},{C}}", "AB|C", "ab / c", "A,B; C", "(A B)(C)", "A=2 B=2 C=1"),
    *cases(ABC, "[['A','B'],['C']]", "c ba", "{C} and {B and A}.", "A,B C", "{A,B}, C", "ab, c"),
    *cases(ABC, "Cluster 1: C; Cluster 2: A, B", "a:x, b:x, c:y", "{A,B | C}"),
    *cases(NAMES, "{new york, st. louis} {p1} {p10}", "P10 | P1 | St. Louis and New  York"),
    *cases(ORDER, "B A D C", "B,A,D,C", "bacd"),
    *cases(HISTORY, "A+B @ 2; C+D @ 3; AB+CD @ 12; ABCD+E @ 30"),
    *cases(HISTORY, "ba@2, {c}+{d} at 3,0 then {A,B}+{C,D} @ 24/2\ne + abcd = 30."),
    *cases(ChoiceKey("b", 4), "b", "(B)", "b)", "option b."),
    *cases(SelectKey(("a", "c"), 4), "a, c", "ac", "C and A", "(a) (c)"),
]


@pytest.mark.parametrize(("key", "text"), RIGHT)
def test_right_answers_in_every_spelling(key, text):
    assert score(key, text) == 1


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        (NumberKey.exact(Fraction(13, 2)), "6.51", 0),
        (NumberKey.calculated(sqrt(8)), "2.84", 0),
        (NumberKey.calculated(Fraction(1, 8)), "0.13", 0),
        (NumberKey.calculated(7), "7.01", 1),
        (ROW, "4 7 9", Fraction(2, 3)),
        (ABC, "A|BC", 0),
        (ORDER, "A B C D", 0),
        (ORDER, "B C A D", 0),
        (SelectKey(("a", "c"), 5), "a", HALF),
        (SelectKey(("a", "c"), 5), "abc", Fraction(2, 3)),
        (SelectKey(("a", "c"), 5), "abcde", 0),
        (SelectKey(("a", "c"), 5), "b", 0),
    ],
)
def test_scores(key, text, expected):
    assert score(key, text) == expected


def test_a_slip_in_a_history_costs_once_and_a_made_up_merge_costs_more():
    wrong_height = score(HISTORY, "A+B @ 2; C+D @ 4; AB+CD @ 12; ABCD+E @ 30")
    runner_up_first = score(HISTORY, "C+D @ 3; A+B @ 2; AB+CD @ 12; ABCD+E @ 30")
    gamed = score(HISTORY, "A+E @ 30; C+D @ 3; B+CD @ 10; AE+BCD @ 28")
    assert wrong_height == runner_up_first == Fraction(7, 8)
    assert gamed == Fraction(3, 4)
    assert score(HISTORY, "A+E @ 1; AE+D @ 1; ADE+B @ 1; ABDE+C @ 1") == 0


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        (ABC, "{A,B}", "C is in no group"),
        (ABC, "AB|BC", "B appears more than once"),
        (ABC, "A B C", "two readings"),
        (ABC, "{A,B} {Q}", "'q' is not one of A, B, C"),
        (ABC, "{A,B {C}", "brackets"),
        (ABC, "((A,B),C)x", "not one of"),
        (ABC, "", "Nothing is typed"),
        (ORDER, "B A C", "D is missing"),
        (ROW, "4 7.5", "Give 3 numbers"),
        (NumbersKey.of({"C": 4, "D": 5}), "4,5,6", "Give 2 numbers"),
        (NumberKey.calculated(2), "1/2√2", "two readings"),
        (NumberKey.calculated(1500), "1,500", "two readings"),
        (NumberKey.calculated(2), "6 3/2", "not one number"),
        (NumberKey.calculated(2), "1/0", "zero"),
        (NumberKey.calculated(2), "sqrt(-1)", "negative"),
        (NumberKey.calculated(2), "9**9**9**9", "power"),
        (NumberKey.calculated(2), "(((9^60)^60)^60)", "too large"),
        (NumberKey.calculated(2), "(" * 5000, "too long"),
        (NumberKey.calculated(2), "(" * 400 + "1" + ")" * 400, "too long"),
        (NumberKey.calculated(2), "__import__('os')", "not a number"),
        (HISTORY, "A+B @ 2", "Read 1 of the 4"),
        (HISTORY, "A+B @ 2; A+C @ 9", "is one cluster by then"),
        (HISTORY, "ABC+D @ 1", "two clusters"),
        (ChoiceKey("b", 4), "e", "a to d"),
        (ChoiceKey("b", 4), "a b", "just one"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_unreadable_answers_name_the_cause(key, text, message):
    with pytest.raises(Unreadable, match=message):
        key.read(text)


def test_sums_and_differences():
    assert NumberKey.exact(0).read("1 + 2*3 - 4/8") == Fraction(13, 2)


def test_neighbours_in_an_order():
    key = OrderKey(tuple("ABCD"), (tuple("AB"), tuple("CD")), neighbours=(("B", "C"),))
    assert [score(key, text) for text in ("ABCD", "DCBA", "BACD", "ABDC")] == [1, 1, 0, 0]
    assert key.show(key.right) == "A B C D"


def test_names_do_not_run_together_when_some_are_long():
    with pytest.raises(Unreadable):
        ClusterKey(("A", "B"), ("A", "B", "C2")).read("AB")


def test_a_whole_history_is_needed():
    with pytest.raises(Unreadable, match="Read 3 of the 4"):
        HISTORY.read("A+B @ 2; C+D @ 3; AB+CD @ 12")


@pytest.mark.parametrize(
    ("text", "value"), [("sqrt(0)", 0), ("1^-64", 1), ("1^64", 1), ("2^-2", Fraction(1, 4))]
)
def test_the_edges_of_arithmetic(text, value):
    assert NumberKey.exact(0).read(text) == value


def test_every_name_may_be_run_together():
    assert score(ClusterKey(("A", "B"), ("A", "B")), "ab") == 1


def test_beside_a_semicolon_a_comma_is_a_decimal_comma():
    with pytest.raises(Unreadable, match="Give 3 numbers"):
        ROW.read("4; 7,5")


def test_a_history_gets_nothing_for_a_forced_merge_at_a_wrong_height():
    assert score(HISTORY, "A+B @ 2; C+D @ 3; AB+CD @ 12; ABCD+E @ 29") == Fraction(3, 4)


def test_the_runner_up_earns_half_only_at_its_own_height():
    assert score(HISTORY, "C+D @ 4; A+B @ 2; AB+CD @ 12; ABCD+E @ 30") == Fraction(3, 4)
