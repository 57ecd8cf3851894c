"""What the commands and `inspect` say of a scene, by the keys of `--json`."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.written import Written, written, written_in_original_units
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.classes import written_rows

Facts = dict[str, Any]

DIGITS = 8
_OF_TWO_CLASSES = ("positives", "negatives", "positive", "negative")


@dataclass(frozen=True)
class WrittenWeight:
    """JSON has all of a weight's digits, and the text only `digits` of them."""

    value: float
    digits: int


def data_facts(scene: Scene, skipped_rows: int) -> Facts:
    facts = {
        "samples": len(scene.problem),
        **({"test_samples": len(scene.held_out.dataset)} if scene.held_out else {}),
        "positives": scene.problem.positives,
        "negatives": scene.problem.negatives,
        "skipped_rows": skipped_rows,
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
    facts = _weights(written(assessment, DIGITS), "")
    if scene.standardization:
        facts |= _weights(written_in_original_units(assessment, DIGITS), "original_")
    return facts


def _class_weights(scene: Scene) -> Facts:
    """w and b have a row for each class."""
    facts: Facts = {}
    for prefix in ("", "original_") if scene.standardization else ("",):
        for row in written_rows(scene, DIGITS, original=bool(prefix)):
            for key, value in _weights(row, prefix).items():
                facts.setdefault(key, []).append(value)
    return facts


def _weights(found: Written, prefix: str) -> Facts:
    *w, b = (WrittenWeight(value, found.digits) for value in found.weights.values)
    return {f"{prefix}w": w, f"{prefix}b": b}


def json_text(sections: Sequence[Facts], notes: Sequence[str]) -> str:
    facts = {key: defined(value) for section in sections for key, value in section.items()}
    facts["notes"] = notes
    return json.dumps(facts, indent=2, allow_nan=False, default=lambda weight: weight.value)


def defined(value: Any) -> Any:
    """`value` with None for each number that overflowed."""
    if isinstance(value, dict):
        return {key: defined(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(defined, value))
    plain = value.value if isinstance(value, WrittenWeight) else value
    return None if isinstance(plain, float) and not math.isfinite(plain) else value
