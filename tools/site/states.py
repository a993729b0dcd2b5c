"""Choose the states of a live figure that get a frame on the website."""

import itertools
import math
import re
from dataclasses import dataclass

from live_figures.controls import Slider

MAX_COMPLETE_STATES = 1250  # a figure with no more states than this keeps them all
MAX_GRID_STATES = 2500
GRID_STATES_PER_DIMENSION = 125
STRIDES = [1, 2, 4, 5, 10, 20, 25, 50, 100, 200, 500, 2000]  # these keep a slider's values round

State = tuple[float, ...]


@dataclass(frozen=True)
class StatePlan:
    """`states` holds `grid_states`, and lines along which one dimension takes all its `values`."""

    values: list[list[float]]
    named_values: list[list[float]]
    end_states: list[State]
    grid_states: list[State]
    states: list[State]


def find_numbers(text: str) -> list[float]:
    plain_text = re.sub(r"(?<=\d),(?=\d{3})", "", text).replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d*\.?\d+", plain_text)]


def plan_states(controls: list[list[Slider]], end_states: list[State], instructions: str) -> StatePlan:
    """Return the states for a task that names numbers in `instructions` and reaches `end_states`, the main one first.

    Each of `controls` is a list of dimensions: two for a handle, and otherwise one.
    """
    dimensions = [dimension for control in controls for dimension in control]
    start_state = tuple(dimension.start for dimension in dimensions)
    named_values = [select_reachable_values(dimension, find_numbers(instructions)) for dimension in dimensions]
    required_values = [{*named, *(end[index] for end in end_states)} for index, named in enumerate(named_values)]
    values = [list_values(*pair) for pair in zip(dimensions, required_values, strict=True)]
    grid = values
    if math.prod(map(len, values)) > MAX_COMPLETE_STATES:
        grid = build_grid(dimensions, required_values)
    if math.prod(map(len, grid)) > MAX_GRID_STATES:
        grid_states = mix_states(controls, [start_state, *end_states])
    else:
        grid_states = list(itertools.product(*grid))

    line_states = []
    for index, dimension in enumerate(dimensions):
        anchors = [start_state, end_states[0]]
        if dimension.play:
            anchors += list_variations(start_state, named_values)
        for anchor in anchors:
            line_states += [replace_value(anchor, index, value) for value in values[index]]
    return StatePlan(values, named_values, end_states, grid_states, list(dict.fromkeys(line_states + grid_states)))


def mix_states(controls: list[list[Slider]], states: list[State]) -> list[State]:
    """Return each state in which every control is where one of `states` has it. A handle's x and y stay together."""
    bounds = itertools.pairwise(itertools.accumulate(map(len, controls), initial=0))
    positions = [sorted({state[start:stop] for state in states}) for start, stop in bounds]
    if (state_count := math.prod(map(len, positions))) > MAX_GRID_STATES:
        raise ValueError(f"{len(controls)} controls need {state_count} states, over {MAX_GRID_STATES}.")
    return [tuple(itertools.chain(*combination)) for combination in itertools.product(*positions)]


def select_reachable_values(dimension: Slider, numbers: list[float]) -> list[float]:
    """Return the `numbers` that `dimension` can take in a notebook, or every index of a menu."""
    if dimension.options:
        return dimension.values
    if not dimension.is_continuous:
        return [value for value in dimension.values if value in numbers]
    number_type = type(dimension.start)
    in_range = [number for number in numbers if dimension.values[0] <= number <= dimension.values[-1]]
    return sorted({number_type(number) for number in in_range if number == number_type(number)})


def list_values(dimension: Slider, required_values: set[float]) -> list[float]:
    """Only a continuous dimension gains values. Any other keeps its order, which need not be ascending."""
    return sorted({*dimension.values, *required_values}) if dimension.is_continuous else dimension.values


def build_grid(dimensions: list[Slider], required_values: list[set[float]]) -> list[list[float]]:
    """Downsample the longest dimension until the grid is small enough, or only required values are left."""
    max_states = GRID_STATES_PER_DIMENSION * sum(len(dimension.values) > 1 for dimension in dimensions)
    candidates = [list_downsampled_values(*pair) for pair in zip(dimensions, required_values, strict=True)]
    while math.prod(len(remaining[0]) for remaining in candidates) > max_states:
        reducible = [remaining for remaining in candidates if len(remaining) > 1]
        if not reducible:
            break
        max(reducible, key=lambda remaining: len(remaining[0])).pop(0)
    return [remaining[0] for remaining in candidates]


def list_downsampled_values(dimension: Slider, required_values: set[float]) -> list[list[float]]:
    """Return ever coarser values of `dimension`, each with its start, its ends and `required_values`."""
    values = dimension.values
    start_index = values.index(dimension.start)
    kept_values = {values[0], values[-1], *required_values}
    return [sorted({*values[start_index % stride :: stride], *kept_values}) for stride in STRIDES]


def list_variations(state: State, named_values: list[list[float]]) -> list[State]:
    """Return each state that differs from `state` in one dimension, which has a named value."""
    return [replace_value(state, index, value) for index, values in enumerate(named_values) for value in values]


def replace_value(state: State, index: int, value: float) -> State:
    return (*state[:index], value, *state[index + 1 :])
