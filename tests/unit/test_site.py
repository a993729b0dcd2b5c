import itertools

import pytest

from live_figures.controls import build_slider, slider
from tests.browser.sample_lesson import KEY_SOURCE, write_sample_lesson
from tools.site.catalog import describe_page
from tools.site.states import find_numbers, plan_states


def test_numbers_are_found_in_instructions():
    assert find_numbers("Take b to −2, C to 1,000,000, and then try 0.5.") == [-2, 1_000_000, 0.5]


def test_a_small_figure_keeps_every_state():
    controls = [[slider(-5, 5, 0, 1), slider(-5, 5, 0, 1)], [slider(0, 9, 7, 1)]]
    assert len(plan_states(controls, [(0, 0, 7)], "").states) == 11 * 11 * 10


def test_a_large_figure_keeps_each_control_whole_at_the_start_and_the_end_state():
    a, b, menu = slider(-10, 10, 3), slider(0, 5, 1), build_slider("kind", ["u", "v", "w"])
    plan = plan_states([[a], [b], [menu]], [(6.15, 2.3, 1)], "Move a to −0.125, and then to 99.")
    states = set(plan.states)
    assert len(states) < 1200
    assert {(value, 1, 0) for value in a.values} | {(6.15, value, 1) for value in b.values} <= states
    assert set(itertools.product([-10, -0.125, 3, 6.15, 10], [0, 1, 2.3, 5], [0, 1, 2])) <= states
    assert 99 not in plan.values[0]


def test_play_keeps_every_step_at_each_named_value():
    rate, step = slider(0.5, 30, 0.5, 0.5), slider(0, 120, 15, 1, play=True)
    plan = plan_states([[rate], [step]], [(0.5, 15)], "Raise the rate to 1.5, and to 3.")
    assert set(itertools.product([0.5, 1.5, 3], range(121))) <= set(plan.states)


def test_each_of_many_handles_can_go_to_each_end_state():
    handle = [slider(0, 20, 5, 1), slider(0, 20, 5, 1)]
    plan = plan_states([handle] * 5, [(1, 2) * 5, (3, 4) * 5], "")
    assert len(plan.grid_states) == 3**5
    assert (1, 2, 3, 4, 5, 5, 3, 4, 1, 2) in plan.states
    with pytest.raises(ValueError, match="8 controls need 6561 states"):
        plan_states([handle] * 8, [(1, 2) * 8, (3, 4) * 8], "")


@pytest.mark.parametrize(("old", "new"), [("0.2 / 0.8", "0.3 / 0.7"), ("odds against", "odds on")])
def test_a_corrected_key_changes_the_version_of_its_exercise_alone(tmp_path, old, new):
    path = write_sample_lesson(tmp_path)
    before = describe_page(path)["exercises"]
    (tmp_path / "answers" / "sample.py").write_text(KEY_SOURCE.replace(old, new), encoding="utf-8")
    after = describe_page(path)["exercises"]
    assert [name for name in before if before[name] != after[name]] == ["sample/odds"]
