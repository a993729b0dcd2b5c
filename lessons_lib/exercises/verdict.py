"""The result of a check, as plain text and as HTML."""

import html
import re
import textwrap
from dataclasses import dataclass
from enum import Enum

from ..errors import MessageOnlyError


class Status(Enum):
    """The outcome of a check. Each value is the start of the verdict's text, by which progress is read."""

    CORRECT = "Correct."
    INCORRECT = "Not yet."
    UNANSWERED = "Not answered yet."
    UNREADABLE = "Not checked."  # neither right nor wrong
    TIP = "Tip:"  # the cell raised, so nothing was checked


# Icon, border style and RGB colour. A translucent tint suits both themes, and inline styles need no stylesheet.
STYLES = {
    Status.CORRECT: ("✓", "solid", "0, 158, 115"),
    Status.INCORRECT: ("✗", "double", "213, 94, 0"),
    Status.UNANSWERED: ("○", "dotted", "128, 128, 128"),
    Status.UNREADABLE: ("?", "dashed", "0, 114, 178"),
    Status.TIP: ("→", "solid", "0, 114, 178"),
}


@dataclass(frozen=True)
class Verdict:
    """A status and its advice, in which `backticks` mark code."""

    status: Status
    advice: str = ""

    def __repr__(self) -> str:
        text = f"{self.status.value} {self.advice}"
        return textwrap.fill(text, 90, break_long_words=False, break_on_hyphens=False)

    def _repr_html_(self) -> str:
        icon, border_style, rgb = STYLES[self.status]
        advice = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(self.advice))
        return (
            f'<div class="lesson-verdict mathjax_ignore" role="status" style="padding: 0.5em 0.8em; '
            f'border-left: 6px {border_style} rgb({rgb}); background-color: rgba({rgb}, 0.14)">'
            f'<strong><span aria-hidden="true">{icon}</span> {self.status.value}</strong> {advice}</div>'
        )


ANSWER_PLACEHOLDER = "{answer}"
CORRECT = Verdict(Status.CORRECT)
UNANSWERED = Verdict(Status.UNANSWERED, "Replace the `...` with your answer, then run the cell.")


def reject_answer(advice: str) -> Verdict:
    return Verdict(Status.INCORRECT, advice)


def request_form(advice: str) -> Verdict:
    return Verdict(Status.UNREADABLE, advice)


def describe_mismatch(advice: str) -> Verdict:
    return reject_answer(f"{ANSWER_PLACEHOLDER} is not it. {advice or 'Have another go, or open the hint below.'}")


def insert_answer(verdict: Verdict, answer_text: str) -> Verdict:
    return Verdict(verdict.status, verdict.advice.replace(ANSWER_PLACEHOLDER, answer_text[:200]))


class ExerciseError(MessageOnlyError):
    """An error that IPython shows without a traceback, whose source lines could contain the expected answer."""
