"""What a command found, as aligned text or as JSON. Both come from the same facts."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from hyperplane_gui.cli.source import Source
from hyperplane_gui.files.literal_text import one_line
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.written import Written, written, written_in_original_units
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.classes import written_rows

Facts = dict[str, Any]

_DIGITS = 8
_MOST_ALPHAS = 8
_OF_TWO_CLASSES = ("positives", "negatives", "positive", "negative")
_CAPTIONS = {
    "test_samples": "held-out samples",
    "test_mistakes": "held-out mistakes",
    "positive": "class +1",
    "negative": "class −1",
    "standardized": "standardised",
    "max_margin": "widest margin",
    "mistake_bound": "Novikoff's bound",
    "original_w": "w in original units",
    "original_b": "b in original units",
    "mistake_distance_sum": "sum of mistakes' distances",
    "platt": "Platt scaling",
}
"""The captions that are more than their key with spaces."""


@dataclass(frozen=True)
class _Weight:
    """JSON has all of a weight's digits, and the text only `digits` of them."""

    value: float
    digits: int


def data_facts(source: Source, scene: Scene) -> Facts:
    facts = {
        "samples": len(scene.problem),
        **({"test_samples": len(scene.held_out.dataset)} if scene.held_out else {}),
        "positives": scene.problem.positives,
        "negatives": scene.problem.negatives,
        "skipped_rows": source.skipped_rows,
        "features": list(scene.names.features),
        **({"terms": list(scene.feature_names)} if scene.term_map else {}),
        "label": scene.names.label,
        "positive": scene.names.positive,
        "negative": scene.names.negative,
        "standardized": scene.standardization is not None,
    }
    if scene.multiclass:
        facts = {key: value for key, value in facts.items() if key not in _OF_TWO_CLASSES}
        facts["classes"] = list(scene.names.classes)
        facts["class_sizes"] = scene.class_samples.sizes.tolist()
    return facts


def weight_facts(scene: Scene) -> Facts:
    assessment = scene.assess()
    if scene.kernel_map:
        kernel = {"name": scene.settings.kernel} | asdict(scene.kernel_map.kernel)
        dual = {"kernel": kernel, "w": None, "alpha": scene.alpha.tolist(), "b": scene.weights.b}
        return dual | _mistakes(scene, assessment)
    facts = _class_weights(scene) if scene.multiclass else _binary_weights(scene, assessment)
    return facts | _mistakes(scene, assessment)


def _mistakes(scene: Scene, assessment: Assessment) -> Facts:
    facts = {"mistakes": assessment.mistakes}
    if isinstance(assessment, ClassAssessment):
        facts["confusion"] = assessment.confusion.tolist()
    if scene.held_out:
        facts["test_mistakes"] = scene.held_out.assess().mistakes
    return facts


def _binary_weights(scene: Scene, assessment: Assessment) -> Facts:
    facts = _weights(written(assessment, _DIGITS), "")
    if scene.standardization:
        facts |= _weights(written_in_original_units(assessment, _DIGITS), "original_")
    return facts


def _class_weights(scene: Scene) -> Facts:
    """w and b have a row for each class."""
    facts: Facts = {}
    for prefix in ("", "original_") if scene.standardization else ("",):
        for row in written_rows(scene, _DIGITS, original=bool(prefix)):
            for key, value in _weights(row, prefix).items():
                facts.setdefault(key, []).append(value)
    return facts


def _weights(found: Written, prefix: str) -> Facts:
    *w, b = (_Weight(value, found.digits) for value in found.weights.values)
    return {f"{prefix}w": w, f"{prefix}b": b}


def print_json(sections: Sequence[Facts], notes: Sequence[str]) -> None:
    print(json_text(sections, notes))


def json_text(sections: Sequence[Facts], notes: Sequence[str]) -> str:
    facts = {key: _defined(value) for section in sections for key, value in section.items()}
    facts["notes"] = notes
    return json.dumps(facts, indent=2, allow_nan=False, default=lambda weight: weight.value)


def print_text(sections: Sequence[Facts], notes: Sequence[str]) -> None:
    sections = list(map(_for_reading, sections))
    width = max(len(_caption(key)) for section in sections for key in section)
    paragraphs = [
        [f"{_caption(key):{width}}  {_text(_defined(value))}" for key, value in section.items()]
        for section in sections
    ]
    text = "\n\n".join("\n".join(map(one_line, lines)) for lines in [*paragraphs, notes] if lines)
    # A plain hyphen, so that a number can be pasted into a program.
    print(text.replace("−", "-"))


def _for_reading(facts: Facts) -> Facts:
    """Without the w that a kernel lacks, and with only the first α that are not 0."""
    if "alpha" not in facts:
        return facts
    used = [f"α{i} = {_text(alpha)}" for i, alpha in enumerate(facts["alpha"], 1) if alpha]
    rest = [f"and {len(used) - _MOST_ALPHAS:,} more"] * (len(used) > _MOST_ALPHAS)
    listed = ", ".join(used[:_MOST_ALPHAS] + rest) or "all 0"
    return {key: value for key, value in (facts | {"alpha": listed}).items() if key != "w"}


def _defined(value: Any) -> Any:
    """`value` with None for each number that overflowed."""
    if isinstance(value, dict):
        return {key: _defined(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_defined, value))
    plain = value.value if isinstance(value, _Weight) else value
    return None if isinstance(plain, float) and not math.isfinite(plain) else value


def _caption(key: str) -> str:
    return _CAPTIONS.get(key, key.replace("_", " "))


def _text(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float() | None:
            return number(value, _DIGITS)
        case _Weight():
            return number(value.value, value.digits)
        case [list(), *_]:
            return "; ".join(map(_text, value))
        case list():
            return ", ".join(map(_text, value))
        case dict():
            return ", ".join(f"{key} = {_text(item)}" for key, item in value.items())
    return str(value)
