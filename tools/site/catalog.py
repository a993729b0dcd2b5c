"""What every page knows about the course: its pages, exercises, glossary and searchable text."""

import ast
import hashlib
import re
from html import unescape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lessons_lib.exercises.progress import OPTIONAL_SECTION_PATTERN, read_progress
from tools.course import ROOT, has_tag, parse_exercise, read_notebook
from tools.site.markup import link_to_pages, render_markdown, strip_tags

GLOSSARY_PATH = ROOT / "notebooks" / "glossary.ipynb"
ENTRY_PATTERN = re.compile(r"<p><strong>([^<]+)\.</strong> (.*?)</p>", re.DOTALL)


def list_page_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if not has_tag(cell, "only-in-jupyter")]


def describe_page(path: Path) -> dict[str, Any]:
    """Return a page's entry in the list of lessons. `exercises` maps those of the main line to their versions."""
    progress, cells = read_progress(path), read_notebook(path).cells
    exercises = {}
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and OPTIONAL_SECTION_PATTERN.search(cell.source):
            break
        if has_tag(cell, "exercise"):
            exercises[parse_exercise(cells, index).name] = compute_exercise_version(path, cells, index)
    details = {"title": progress.title, "group": progress.heading, "minutes": progress.minutes}
    return {"stem": path.stem, "exercises": exercises, **details}


def compute_exercise_version(path: Path, cells: list[NotebookNode], index: int) -> str:
    """Return a hash of the exercise in `cells[index]`: its question, its code, its key and the key's data files."""
    file_stem, function_name = parse_exercise(cells, index).name.split("/")
    statements = ast.parse((path.parent / "answers" / f"{file_stem}.py").read_text(encoding="utf-8")).body
    functions = {node.name: ast.unparse(node) for node in statements if isinstance(node, ast.FunctionDef)}
    key_source = "\n".join(ast.unparse(node) for node in statements if not isinstance(node, ast.FunctionDef))
    key_source += functions.pop(function_name)
    while called_names := [name for name in functions if name in key_source]:
        key_source += "".join(map(functions.pop, called_names))
    digest = hashlib.sha256(f"{cells[index - 1].source}{cells[index].source}{key_source}".encode())
    for data_path in sorted([*ROOT.glob("data/*.csv"), *path.parent.glob("data/*.csv")]):
        if repr(data_path.stem) in key_source:
            digest.update(data_path.read_bytes())
    return digest.hexdigest()[:12]


def read_glossary() -> list[dict[str, Any]]:
    """Return each entry's term, its definition as HTML, and the stems of the pages that teach it."""
    markup = link_to_pages("".join(render_markdown(cell.source) for cell in read_notebook(GLOSSARY_PATH).cells))
    return [
        {"term": unescape(term), "definition": definition, "stems": re.findall(r'href="(\w+)\.html', definition)}
        for term, definition in ENTRY_PATTERN.findall(markup)
    ]


def list_sections(path: Path) -> list[dict[str, str]]:
    """Return the text under each heading of a page. Folds are left out, so that a search reveals no answer."""
    cells = [cell for cell in list_page_cells(read_notebook(path)) if cell.cell_type == "markdown"]
    markup = "".join(render_markdown(cell.source) for cell in cells)
    markup = re.sub("<details.*?</details>", "", markup, flags=re.DOTALL)
    sections = re.findall(r'<h\d id="([^"]*)">(.*?)</h\d>(.*?)(?=<h\d |\Z)', markup, re.DOTALL)
    return [
        {
            "stem": path.stem,
            "anchor": unescape(anchor),
            "heading": strip_tags(heading),
            "text": " ".join(strip_tags(text).split()),
        }
        for anchor, heading, text in sections
    ]
