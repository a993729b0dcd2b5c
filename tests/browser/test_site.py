"""A sample lesson, built as a page of the website and used at the width of a phone."""

import runpy
from urllib.request import urlopen

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from lessons_lib.exercises.checks import compute_verdict
from lessons_lib.exercises.keys import AnswerKey
from tests.browser.accessibility import PHONE_VIEWPORT, assert_accessible_on_a_phone
from tests.browser.sample_lesson import KEY_SOURCE, write_sample_lesson
from tools.build_site import build_page
from tools.check_site import check_exercises, check_figures
from tools.course import has_tag, read_notebook
from tools.site.assets import write_assets
from tools.site.pages import write_front_page
from tools.site.server import serve_directory

FIGURE_SOURCE = """
import matplotlib.pyplot as plt
from lessons_lib import live
from tools.site import states

# Small limits give a small figure fewer frames than combinations.
states.MAX_COMPLETE_STATES, states.GRID_STATES_PER_DIMENSION = 40, 15
fig, ax = plt.subplots()
ax.set_axis_off()
print("Printed before the figure.")

@live(ax, height=(0, 12, 0, 1), tilt=(0, 12, 0, 1), alt="A line")
def draw_line(ax, height, tilt):
    print(f"Height {height}, tilt {tilt}.")
    display({"text/html": f"<b>Sum {height + tilt}</b>"}, raw=True)
"""
SOLUTION_FIGURE_SOURCE = """
import matplotlib.pyplot as plt
from lessons_lib import live

live(plt.subplots()[1], step=(0, 2, 0, 1))(lambda ax, step: print("Step", step))
"""
EXTRA_KEY_SOURCE = """
def total():
    return {"expected": [3, 6]}

def table():
    return {"expected": 3, "read_answer": lambda table: table["x"].sum()}
"""


def create_exercise_cells(name, starting_code, solution):
    return [
        new_markdown_cell(f"Set `{name}`.", metadata={"tags": ["question"]}),
        new_code_cell(f'{starting_code}\ncheck_answer("sample/{name}", {name})', metadata={"tags": ["exercise"]}),
        new_markdown_cell(f"<details>\n\n```python\n{solution}\n```\n\n</details>", metadata={"tags": ["solution"]}),
    ]


@pytest.fixture(scope="module")
def sample_path(tmp_path_factory):
    path = write_sample_lesson(tmp_path_factory.mktemp("source"), FIGURE_SOURCE)
    (path.parent / "answers" / "sample.py").write_text(KEY_SOURCE + EXTRA_KEY_SOURCE, encoding="utf-8")
    notebook = read_notebook(path)
    solution = [cell for cell in notebook.cells if has_tag(cell, "solution")][1]
    solution.source = solution.source.replace("```python\n", f"```python{SOLUTION_FIGURE_SOURCE}")
    notebook.cells += [
        new_markdown_cell("**Try it.** Raise the tilt to 7."),
        new_markdown_cell("It tilts.", metadata={"still": {"values": {"height": 3, "tilt": 9}}}),
        new_markdown_cell("Is everything installed?", metadata={"tags": ["only-in-jupyter"]}),
        new_markdown_cell("## Sums\n\nA zebra adds them up."),
        new_code_cell("import pandas as pd\ndef add_up(values):\n    return values.sum()"),
        *create_exercise_cells("total", "x = pd.Series([1, 2]).to_numpy()\ntotal = ...", "total = [add_up(x), 6]"),
        *create_exercise_cells("table", "table = ...", 'table = pd.DataFrame({"x": [1, 2]})'),
    ]
    nbformat.write(notebook, path)
    return path


@pytest.fixture(scope="module")
def page_path(sample_path, tmp_path_factory):
    site = write_assets(tmp_path_factory.mktemp("site"), [sample_path])
    write_front_page(site)
    return build_page(sample_path, site)


@pytest.fixture(scope="module")
def page_url(page_path):
    with serve_directory(page_path.parent) as site_url:
        yield f"{site_url}/{page_path.name}"


@pytest.fixture(scope="module")
def shared_page(browser, page_url):
    """A page over HTTP, which keeps its Python from one test to the next."""
    with browser.new_page(viewport=PHONE_VIEWPORT) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(page_url)
        assert not [url for url in requests if "pyodide" in url]
        yield page
        assert all(url.startswith((page_url.rpartition("/")[0], "blob:")) for url in requests)


@pytest.fixture
def disk_page(browser, page_path):
    """A page opened from a directory, with empty storage."""
    with browser.new_page(viewport=PHONE_VIEWPORT) as page:
        page.goto(page_path.as_uri())
        yield page


def find_exercise(page, name):
    return page.locator(f'.exercise[data-name="sample/{name}"]')


def read_result(exercise):
    expect(exercise.locator(".lesson-verdict")).to_be_visible()
    return exercise.locator(".exercise-result").inner_text()


def submit_answer(page, name, text):
    exercise = find_exercise(page, name)
    exercise.get_by_label("Your answer").fill(text)
    assert exercise.locator(".lesson-verdict").count() == 0
    exercise.get_by_label("Your answer").press("Enter")
    return read_result(exercise)


def submit_code(page, name, code):
    exercise = find_exercise(page, name)
    exercise.get_by_label("Your code").fill(code)
    exercise.get_by_role("button", name="Run and check").click()
    return exercise


def open_figure(page):
    figure = page.locator(".site-figure:visible").last
    figure.scroll_into_view_if_needed()
    expect(figure.get_by_label("height value")).to_be_visible()
    return figure


def type_value(figure, name, value):
    figure.get_by_label(f"{name} value").fill(str(value))
    figure.get_by_label(f"{name} value").press("Enter")


def assert_picture_matches_controls(figure):
    height, tilt = (int(figure.get_by_label(f"{name} value").input_value()) for name in ("height", "tilt"))
    expect(figure).to_contain_text(f"Height {height}, tilt {tilt}.")
    expect(figure).to_contain_text(f"Sum {height + tilt}")
    return height, tilt


def test_a_prediction_works_and_jupyter_text_is_dropped(shared_page):
    expect(shared_page.get_by_text("Both ages double.")).to_be_hidden()
    shared_page.get_by_text("The young tree").click()
    expect(shared_page.get_by_text("Both ages double.")).to_be_visible()
    expect(shared_page.get_by_text("Each gains")).to_be_hidden()
    assert "Shift+Enter" not in shared_page.locator("main").text_content()
    assert "installed" not in shared_page.locator("main").text_content()


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("odds", [0.25, 0.2512, 0.2513, 0.2, 0.27, 4, 25, -0.25, 0]),
        ("factor", [1000, 997, 1000.01, 30, 10, 5]),
        (
            "interval",
            ["prediction", "The Prediction interval.", "(prediction)", "confidence band", "constructor", "<b>"],
        ),
    ],
)
def test_a_typed_answer_gets_the_same_verdict_as_in_the_notebook(shared_page, sample_path, name, answers):
    key = runpy.run_path(str(sample_path.parent / "answers" / "sample.py"))[name]()
    for answer in answers:
        verdict = compute_verdict(answer, AnswerKey(**key))
        expected = f"{verdict.status.value} {verdict.advice}".replace('"', "").replace(", in quotes", "").strip()
        assert submit_answer(shared_page, name, str(answer))[2:] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/4", "Correct."),
        ("", "Not answered yet."),
        ("x = 0.25", "Correct."),
        ("1:4", "Not checked. Give a ratio"),
        ("0,25", "Not checked. A comma"),
        ("25%", "Not checked. Leave out the % sign"),
        ("65 °F", "Not checked. Type the number alone"),
        ("np.exp(-np.log(4))", "Correct."),
        ("2 * 2", "Not yet. Those are the odds against."),
        ("2^3", "does not raise to a power"),
        ("1/0", "Not checked."),
        ("ln(2)", "Write np.log"),
    ],
)
def test_notation_of_a_typed_answer(shared_page, text, expected):
    assert expected in submit_answer(shared_page, "odds", text)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def double(x):\n    return x + 3", "Not yet. Called with (4): 7 is not it."),
        ("def double(x):\n    return ...", "Not answered yet."),
        ("x = 1\nx.y", "AttributeError on line 2"),
        ("import pandas", "only Python and NumPy"),
        ("raise SystemExit", "Not checked."),
        ("print('<b>bold</b>')\ndouble = lambda x: 2 * x", "<b>bold</b>"),
        ("def double(x):\n    raise ValueError('<b>bold</b>')", "<b>bold</b>"),
        ("print('x' * 20000)", "[output truncated]"),
        ("plt.plot([1])\ndouble = lambda x: 2 * x", "skips plots"),
    ],
)
def test_code_gets_a_verdict(shared_page, code, expected):
    assert expected in read_result(submit_code(shared_page, "double", code))


def test_each_editor_accepts_its_solution(shared_page, sample_path):
    expect(find_exercise(shared_page, "total").get_by_label("Your code")).to_have_value("total = ...")
    assert list(check_exercises(shared_page, sample_path)) == []


def test_an_endless_loop_is_stopped(shared_page):
    read_result(submit_code(shared_page, "double", "pass"))  # Python is loaded
    shared_page.clock.install()
    exercise = submit_code(shared_page, "double", "while True: pass")
    expect(exercise).to_contain_text("Running")
    shared_page.clock.fast_forward(10_000)
    assert "stopped after 10 seconds" in read_result(exercise)
    expect(submit_code(shared_page, "double", "pass")).to_contain_text("Loading Python")


def test_an_exercise_that_needs_another_library_says_so(shared_page):
    exercise = find_exercise(shared_page, "table")
    expect(exercise.get_by_role("link", name="download the course")).to_be_visible()
    expect(exercise.locator("form")).to_have_count(0)


def test_a_page_on_disk_checks_numbers_and_says_that_python_needs_a_server(disk_page):
    assert "Correct." in submit_answer(disk_page, "odds", "0.25")
    assert "http.server" in submit_answer(disk_page, "odds", "0.5 * 0.5")


def test_work_is_restored_until_it_is_cleared(disk_page):
    disk_page.get_by_text("The young tree").click()
    submit_answer(disk_page, "odds", "0.25")
    find_exercise(disk_page, "double").get_by_label("Your code").fill("# draft")
    disk_page.get_by_role("heading", name="Sums").evaluate("heading => heading.scrollIntoView()")
    disk_page.wait_for_function("readStored('position:sample')?.cell && scrollY > 1000")
    disk_page.get_by_role("link", name="Home").click()
    expect(disk_page.locator("main")).to_contain_text("1 of 6 passed")
    disk_page.get_by_role("link", name="Continue").click()
    disk_page.wait_for_function("scrollY > 0")
    assert "Correct." in read_result(find_exercise(disk_page, "odds"))
    expect(find_exercise(disk_page, "double").get_by_label("Your code")).to_have_value("# draft")
    expect(disk_page.get_by_text("Both ages double.")).to_be_visible()

    disk_page.on("dialog", lambda dialog: dialog.accept())
    disk_page.get_by_role("button", name="Clear them").click()
    expect(find_exercise(disk_page, "odds").get_by_label("Your answer")).to_have_value("")
    expect(disk_page.get_by_text("Both ages double.")).to_be_hidden()


def test_a_changed_exercise_keeps_the_answer_and_drops_the_verdict(disk_page, page_path):
    submit_answer(disk_page, "odds", "0.25")
    version = find_exercise(disk_page, "odds").get_attribute("data-version")
    changed_path = page_path.with_name("changed.html")
    changed_path.write_text(page_path.read_text(encoding="utf-8").replace(version, "new"), encoding="utf-8")
    disk_page.goto(changed_path.as_uri())
    expect(find_exercise(disk_page, "odds").get_by_label("Your answer")).to_have_value("0.25")
    expect(disk_page.locator(".lesson-verdict")).to_have_count(0)


def test_search_links_to_a_section(disk_page):
    disk_page.get_by_role("button", name="Glossary and search").click()
    disk_page.get_by_role("searchbox").fill("ZEBRA adds")
    disk_page.get_by_role("link", name="Sample lesson: Sums").click()
    expect(disk_page.get_by_role("heading", name="Sums")).to_be_in_viewport()
    expect(disk_page.get_by_role("searchbox")).to_be_hidden()


def test_a_solution_shows_its_output(shared_page):
    for index, text in [(0, "Answer: 0.25"), (3, "double(3) → 6")]:
        solution = shared_page.locator("details", has_text="Solution").nth(index)
        expect(solution.locator(".solution-output")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator(".solution-output")).to_contain_text(text)


def test_a_figure_in_a_solution_has_its_controls(shared_page):
    solution = shared_page.locator("details", has_text="Solution").nth(1)
    solution.locator("summary").click()
    solution.locator(".site-figure").scroll_into_view_if_needed()
    solution.get_by_role("slider", name="step").press("End")
    expect(solution.locator(".solution-output")).to_contain_text("Step 2")


def test_the_try_it_can_be_done(disk_page):
    expect(disk_page.get_by_text("Printed before the figure.", exact=True)).to_be_visible()
    assert list(check_figures(disk_page, width_index=1)) == []
    assert assert_picture_matches_controls(open_figure(disk_page)) == (7, 7)


def test_controls_move_to_a_frame_when_their_combination_has_none(disk_page):
    figure = open_figure(disk_page)
    type_value(figure, "height", 11)
    assert assert_picture_matches_controls(figure) == (11, 0)
    figure.get_by_role("slider", name="tilt").press("ArrowRight")
    height, tilt = assert_picture_matches_controls(figure)
    assert height == 10  # the nearest value of the grid
    assert tilt > 1
    type_value(figure, "tilt", 1)
    assert assert_picture_matches_controls(figure) == (10, 0)


def test_controls_go_back_when_a_frame_cannot_be_loaded(browser, page_url):
    with browser.new_page() as page:
        page.goto(page_url)
        figure = open_figure(page)
        page.route("**/data/*", lambda route: route.abort())
        type_value(figure, "height", 5)
        expect(figure.get_by_role("alert")).to_contain_text("could not be loaded")
        assert assert_picture_matches_controls(figure) == (0, 0)
        page.unroute("**/data/*")
        type_value(figure, "height", 5)
        assert assert_picture_matches_controls(figure) == (5, 0)


def test_controls_match_the_picture_after_back(disk_page):
    type_value(open_figure(disk_page), "height", 5)
    disk_page.get_by_role("link", name="Home").click()
    disk_page.go_back()
    assert_picture_matches_controls(open_figure(disk_page))


def test_the_notebook_can_be_downloaded(shared_page, sample_path):
    href = shared_page.get_by_role("link", name="this page's notebook").evaluate("link => link.href")
    assert urlopen(href).read() == sample_path.read_bytes()


def test_forms_and_figures_pass_axe(shared_page):
    assert_accessible_on_a_phone(shared_page)
