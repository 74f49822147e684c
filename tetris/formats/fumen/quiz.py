"""Quizzes: comments such as `#Q=[H](C)NEXT` that hold a queue, which runs down page by page."""

import re
from typing import NamedTuple

from tetris.formats.fumen.page import Page

_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)(;.*)?", re.IGNORECASE)


class Quiz(NamedTuple):
    hold: str
    current: str
    queue: str
    rest: str = ""
    """A further comment or quiz, with the semicolon before it."""

    def __str__(self) -> str:
        return f"#Q=[{self.hold}]({self.current}){self.queue}{self.rest}"

    def after(self, letter: str) -> "Quiz":
        """A piece that the quiz does not offer uses up nothing."""
        hold, pieces = self.hold, self.current + self.queue
        if letter == pieces[:1]:
            pieces = pieces[1:]
        elif letter == hold:
            hold, pieces = pieces[:1], pieces[1:]
        elif not hold and letter == pieces[1:2]:
            hold, pieces = pieces[0], pieces[2:]
        return Quiz(hold, pieces[:1], pieces[1:], self.rest)


def read_quiz(comment: str) -> Quiz | None:
    found = _QUIZ.fullmatch("".join(comment.split())) if comment.startswith("#Q=") else None
    if found is None:
        return None
    return Quiz(found[1].upper(), found[2].upper(), found[3].upper(), found[4] or "")


def comment_after(page: Page) -> str:
    """What the next page shows if it has no comment of its own."""
    quiz = read_quiz(page.comment)
    if quiz is None:
        return page.comment
    if page.lock and page.piece:
        quiz = quiz.after(page.piece.letter)
    if pieces := quiz.current + quiz.queue:
        return str(quiz._replace(current=pieces[0], queue=pieces[1:]))
    return str(Quiz("", quiz.hold, "", quiz.rest)) if quiz.hold else quiz.rest[1:]
