"""A pytest plugin that adds the tests of kernel_checks.py to each notebook that nbval collects.

Those in notebooks/ also get the tests of course_checks.py. All use nbval's kernel, so each notebook is executed once.
"""

from importlib.util import find_spec

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from tools.course import needs_tensorflow

pytest.register_assert_rewrite("tests.notebooks.course_checks", "tests.notebooks.kernel_checks")

from tests.notebooks import course_checks, kernel_checks  # noqa: E402
from tests.notebooks.lesson_run import LessonRun  # noqa: E402

LESSON_RUN = pytest.StashKey[LessonRun]()


def create_item(collector, name, function):
    def run_check():
        lesson = collector.stash[LESSON_RUN]
        lesson.run_pending_cells()
        function(lesson)

    return pytest.Function.from_parent(collector, name=name, callobj=run_check)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed and report.result:
        if needs_tensorflow(collector.path) and not find_spec("tensorflow"):
            collector.add_marker(pytest.mark.skip(reason="TensorFlow is not installed"))
        collector.stash[LESSON_RUN] = LessonRun(collector, list(report.result))
        is_course_notebook = collector.path.parent == collector.config.rootpath / "notebooks"
        for module in [kernel_checks, course_checks] if is_course_notebook else [kernel_checks]:
            names = [name for name in vars(module) if name.startswith("test_")]
            report.result += [create_item(collector, name, getattr(module, name)) for name in names]
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not (isinstance(item, IPyNbCell) and LESSON_RUN in item.parent.stash):
        return (yield)
    lesson = item.parent.stash[LESSON_RUN]
    lesson.run_pending_cells(stop_item=item)
    with lesson.record_cell(item):
        return (yield)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """Keep each file on one worker: a notebook's items share a kernel."""
    from xdist.scheduler import LoadFileScheduling

    return LoadFileScheduling(config, log)
