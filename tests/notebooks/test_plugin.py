"""Each test of kernel_checks.py and course_checks.py can fail: run them on a notebook that has one fault for each."""

import re
import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.notebooks import course_checks, kernel_checks

KEY_SOURCE = """
def multiply():
    import threadpoolctl
    import __main__

    factor = getattr(__main__, "factor", 1)
    return {
        "expected": lambda x, y: factor * x * y,
        "inputs": [(2, 3), (5, 3)],
        "slips": [(lambda x, y: factor * y * x, "This slip is correct.")],
    }

def total():
    return {"expected": 2}
"""
EXPECTED_SOURCE = """
REFERENCE_VALUES = [("factor", 4, 0.01)]
WRONG_METHODS = {"01/total": [("total = 1 + 1", "")]}
OTHER_SOLUTIONS = {"01/total": ["total = 3"]}
"""
FIGURE_SOURCE = """
import matplotlib.pyplot as plt
from lessons_lib import live

os.environ["HEIGHT"] = "2"

fig, ax = plt.subplots()
ax.set(xlim=(0, 3), ylim=(0, 9))

@live(ax, unused=(0, 1, 0, 0.5), alt="A point whose height is an environment variable")
def draw_point(ax, unused):
    ax.plot(1, int(os.environ["HEIGHT"]), "o")
"""


def test_each_kernel_check_detects_its_fault(tmp_path):
    cells = [
        new_code_cell("import os\nfrom lessons_lib import check_answer\nfactor = 2"),
        new_code_cell("byte_count = os.write(2, b'A native log line')"),
        new_markdown_cell("Multiply.", metadata={"tags": ["question"]}),
        new_code_cell('multiply = ...\ncheck_answer("01/multiply", multiply)', metadata={"tags": ["exercise"]}),
        new_markdown_cell("```python\nmultiply = max\n```", metadata={"tags": ["solution"]}),
        new_markdown_cell("Add.", metadata={"tags": ["question"]}),
        new_code_cell('total = ...\ncheck_answer("01/total", total)', metadata={"tags": ["exercise"]}),
        new_markdown_cell("```python\ntotal = 2\n```", metadata={"tags": ["solution"]}),
        new_code_cell(FIGURE_SOURCE),
        new_code_cell("os.environ['HEIGHT'] = '3'"),
        new_markdown_cell("No cell prints 12.34."),
        new_markdown_cell("An answer that the slider cannot reach.", metadata={"still": {"values": {"unused": 5}}}),
    ]
    files = {
        "pytest.ini": "",
        "notebooks/01_faults.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)),
        "notebooks/answers/01.py": KEY_SOURCE,
        "tests/notebooks/expected/lesson_01.py": EXPECTED_SOURCE,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    options = ["-p", "tests.notebooks.plugin", "--nbval", "--nbval-current-env", "--tb=short", "-rf", "notebooks"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True, text=True
    ).stdout

    check_names = {name for name in [*vars(kernel_checks), *vars(course_checks)] if name.startswith("test_")}
    failed_names = set(re.findall(r"^FAILED \S+::(\w+)", report, re.MULTILINE))
    assert failed_names == check_names - {"test_kernel_memory_is_within_the_limit"}, report
    assert set(re.findall(r"^E +(\w+Error)", report, re.MULTILINE)) == {"AssertionError"}, report
    assert "A native log line" in report
