import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_lib.exercises.checks import compute_verdict
from lessons_lib.exercises.keys import AnswerKey
from lessons_lib.exercises.verdict import Status


def get_verdict_text(answer, expected, **options):
    return " ".join(repr(compute_verdict(answer, AnswerKey(expected, **options))).split())


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (2.001, 2.0),
        (np.array([2.0]), 2),
        (pd.Series([1, 2]), [1, 2]),
        (1e-2 / 1e-5, 1000),
        (Fraction(1, 4), 0.25),
        (Decimal("0.25"), 0.25),
        ([Fraction(1, 4), 1], [0.25, 1]),
        (0, 3e-15),
        (np.True_, True),
        (" Grow", "grow"),
        ("(a)", "a"),
        ("The prediction interval.", "prediction"),
        ("prediction", "prediction interval"),
        ("ln(x)", "ln(x)"),
        ("ln x", "ln(x)"),
        ("log log", "log-log"),
        (pd.Index(["Age", "fare"]), ["age", "fare"]),
        ("It grows", "grow"),
        ([[1], [2]], [1, 2]),
        ([1, 2], np.array([[1.0], [2.0]])),
        (pd.DataFrame({"income": [1, 2]}), [1, 2]),
        ((np.float64(1), np.array([2.0])), [1.0, 2.0]),
        ((np.array([1.0]), np.array([[2.0, 3.0]])), [1.0, 2.0, 3.0]),
        ({"a": 1, "b": 2}, [1, 2]),
        (([1, 2], 3), (np.array([1.0, 2.0]), 3.0)),
    ],
)
def test_equivalent_values_are_correct(answer, expected):
    assert get_verdict_text(answer, expected) == "Correct."


@pytest.mark.parametrize(
    ("answer", "expected", "advice"),
    [
        (997, 1000, "997 is not it"),
        (997, np.int64(1000), "997 is not it"),
        (2.05, 2.0, "2.05 is not it. Have another go"),
        (0.1, 1 / 12, "looks rounded"),
        (1, 0.97, "1 is not it"),
        (3, 2, "3 is not it"),
        (10**9 + 1, 10**9, "is not it"),
        (75, 0.75, "percentage, divide"),
        (0.75, 75.0, "percentage is asked for"),
        ("not prediction", "prediction", "is not it"),
        ("a or b", "b", "is not it"),
        ("log-linear", "linear", "is not it"),
        ("ln(x + 1)", "ln(x) + 1", "is not it"),
        ([1, 2, 3], [1, 2], "yours is an array of shape (3,)"),
        ([[1, 3], [2, 4]], [[1, 2], [3, 4]], "is not it"),
        (np.arange(99), np.ones(99), "Your array is not it"),
        (float("nan"), 2, "nan or inf"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_wrong_values_get_advice_on_the_cause(answer, expected, advice):
    text = get_verdict_text(answer, expected)
    assert text.startswith("Not yet.") and advice in text


@pytest.mark.parametrize(
    ("answer", "expected", "advice"),
    [
        ((1, 000), 1000, "comma"),
        ((0, 75), 0.75, "comma"),
        ("1:4", 0.25, "ratio"),
        ("75%", 0.75, "% sign"),
        ("2", 2, "Leave out the quotes"),
        (2, "grow", "in quotes"),
        (None, 2, "of type NoneType"),
        (2j, 2, "of type complex"),
        (10**400, 2, "of type int"),
        (print, 2, "Call it"),
        ([1, ["2"]], [1, 2], "of type list"),
        (1, [1, 2], "yours is one number"),
        (["age"], ["age", "fare"], "list of 2 values"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_unreadable_answer_gets_a_request_for_its_form(answer, expected, advice):
    text = get_verdict_text(answer, expected)
    assert text.startswith("Not checked.") and advice in text


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("grow without limit", "Correct."),
        ("grows", "Correct."),
        ("It will settle", "Not yet. A slip."),
        ("stop growing", "Not checked."),
        ("grow and then settle", "Not checked."),
    ],
)
def test_a_choice_is_named_by_its_words_or_its_first_word(answer, verdict):
    assert get_verdict_text(answer, "grow without limit", slips=[("settle down", "A slip.")]).startswith(verdict)


def test_exact_shape_tells_a_column_from_a_flat_array():
    assert "shape (2, 1)" in get_verdict_text([[1], [2]], [1, 2], exact_shape=True)
    assert get_verdict_text([1, 2], [1, 2], exact_shape=True) == "Correct."


@pytest.mark.parametrize("probability", [0.9995, 1e-11])
def test_a_probability_near_a_class_is_not_called_that_class(probability):
    slips = [(0, "That is the class."), (1, "That is the class.")]
    assert "is not it" in get_verdict_text(probability, 0.6, slips=slips, tolerance=0.01)


@pytest.mark.parametrize(
    ("answer", "verdict"), [(3 + 2j, "Correct."), (2 + 3j, "Not yet."), ("3", "Not checked."), (..., "Not answered")]
)
def test_read_answer_extracts_the_value_to_compare(answer, verdict):
    assert get_verdict_text(answer, 3, read_answer=lambda number: number.real).startswith(verdict)


def test_large_arguments_are_described_by_their_shape():
    text = get_verdict_text(lambda x, rate: x, np.multiply, inputs=[(np.ones((50, 2)), 0.5)], advice="Check each step.")
    assert text == "Not yet. Called with (an array of shape (50, 2), 0.5): Your array is not it. Check each step."


@pytest.mark.parametrize(("answer", "expected"), [(..., 2), (..., "a"), ([..., 2], [1, 2]), (..., ["a", "b"])])
def test_ellipsis_is_unanswered(answer, expected):
    assert compute_verdict(answer, AnswerKey(expected)).status is Status.UNANSWERED


def test_tolerance_overrides_exact_comparison():
    assert get_verdict_text(997, 1000, tolerance=0.01) == "Correct."


def test_slips_are_matched_like_answers_and_before_general_advice():
    assert get_verdict_text(103.6, 100, slips=[(45 * math.log(10), "A {slip}.")]) == "Not yet. A {slip}."
    assert get_verdict_text("Confidence band", "prediction", slips=[("confidence", "A slip.")]) == "Not yet. A slip."


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (lambda x: np.log(x), "Correct."),
        (lambda x: np.log(x, out=x), "Correct."),
        (lambda x: math.log(x), "Correct."),
        (lambda x: np.log(x) if x > 0 else 0, "Correct."),
        (lambda x: math.log10(x), "Not yet. Base 10."),
        (lambda x: np.log10(x), "Not yet. Base 10."),
        (lambda x: np.log(x).round(3), "looks rounded"),
        (lambda x: ..., "Not answered yet"),
        (lambda x: None, "start with `return`"),
        (lambda x: x[9], "raised IndexError"),
        (lambda x: ln(x), "Write `np.log`"),  # noqa: F821
        (lambda x: x ^ 2, "does not raise to a power"),
        (lambda: 1, "raised TypeError"),
        (lambda x: np.log(-x), "nan or inf"),
        (0.69, "is a function"),
    ],
)
def test_functions(answer, verdict):
    assert verdict in get_verdict_text(answer, np.log, inputs=[(np.array([2.0, 3.0]),)], slips=[(np.log10, "Base 10.")])


def test_math_in_a_reduction_is_not_evaluated_by_element():
    text = get_verdict_text(lambda x: np.sum(math.exp(x)), lambda x: np.exp(x).sum(), inputs=[(np.ones(2),)])
    assert "`np.exp`, also take arrays" in text


def test_a_function_needs_inputs():
    with pytest.raises(ValueError, match="inputs="):
        compute_verdict(np.log, AnswerKey(np.log))


def test_an_answer_stays_text_in_html():
    assert "<img" not in compute_verdict("<img src=x>`<img>`", AnswerKey("a"))._repr_html_()


scalars = st.none() | st.text() | st.floats() | st.integers() | st.fractions() | st.decimals() | st.binary()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.recursive(scalars, lambda items: st.lists(items, max_size=3) | st.tuples(items, items), max_leaves=5),
    st.sampled_from([123457, 0.318, [17.5, 2], "prediction", ["age", "fare"]]),
)
def test_an_arbitrary_answer_is_refused_without_an_exception(answer, expected):
    assert compute_verdict(answer, AnswerKey(expected)).status in (Status.INCORRECT, Status.UNREADABLE)
