"""A finished review as plain data. The keys are public: docs/review.md lists them."""

from typing import Any

from tetris.bot.search import Move
from tetris.coach.review.analysis import Review
from tetris.coach.review.grading import Grade
from tetris.coach.review.words import FOLLOW_UP_PIECES


def report_of(review: Review) -> dict[str, Any]:
    accuracy, turns = review.accuracy, review.turns
    return {
        "aim": review.aim.name,
        "pieces": len(turns),
        "accuracy": None if accuracy is None else round(accuracy, 1),
        "grades": {grade.value: review.counts[grade] for grade in Grade},
        "wasted_keys": review.wasted_keys,
        "hesitations": [turns[index].number for index in review.pauses],
        "placements": [_placement(review, index) for index in range(len(turns))],
    }


def _placement(review: Review, index: int) -> dict[str, Any]:
    turn, assessment = review.turns[index], review.assessments[index]
    entry: dict[str, Any] = {
        "number": turn.number,
        "piece": turn.lock.placement.piece,
        "cells": turn.lock.placement.cells,
        "at_ms": turn.lock.at_us // 1000,
        "took_ms": turn.took_us // 1000,
        "wasted_keys": turn.finesse.faults,
        "grade": assessment.grade,
        "loss": round(assessment.loss, 2),
        "value": round(assessment.value, 2),
    }
    if assessment.reason:
        position = turn.problem.position
        entry |= {
            "kind": assessment.reason.kind,
            "reason": assessment.reason.phrase,
            "position": {"rows": position.rows, "queue": position.queue, "hold": position.hold},
            "better": [_move(move) for move in assessment.plan.moves[:FOLLOW_UP_PIECES]],
        }
    return entry


def _move(move: Move) -> dict[str, Any]:
    return {
        "piece": move.placement.piece,
        "cells": move.placement.cells,
        "spin": move.spin.value,
        "lines": move.lines,
    }
