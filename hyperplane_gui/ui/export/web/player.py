"""A run as an element that can be scrubbed. Its script only swaps parts that were drawn here."""

import base64
import gzip
import json
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from hyperplane_gui.errors import Progress, stage
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import caption_of
from hyperplane_gui.model.view.animation import Animation, animation_of, early_updates
from hyperplane_gui.model.view.export_options import Options, Subject
from hyperplane_gui.model.view.fitting import showing_subject
from hyperplane_gui.ui.export.figure import theme_of
from hyperplane_gui.ui.export.web.elements import escaped
from hyperplane_gui.ui.export.web.page import asset, figure_style
from hyperplane_gui.ui.export.web.panes import WebPane, caption_html, panes_html, web_panes

MOST_BYTES = 2_000_000
"""A run is thinned further where its frames would take much more than this."""
_MOST_SAMPLES_DRAWN = 3_000_000
"""Over all the frames, so that a large table takes seconds."""
_LEAST_FRAMES = 20
_TEXT_HEIGHT = 130
"""About what the titles, the controls and the caption take."""
_TRAINING_SHARE = 0.1


class Player(NamedTuple):
    html: str
    """It needs the script of `page` once on its page."""
    summary: str


def player(
    state: State,
    options: Options,
    progress: Progress,
    opens_here: bool = False,
    most_bytes: int = MOST_BYTES,
    also: Sequence[Subject] = (),
) -> Player:
    """It opens at the start of the run, or if it `opens_here`, at the state's place in it."""
    head = state.playhead if opens_here else None
    options = pane_options(options)
    animation = _animation(state, options, also, most_bytes, stage(progress, 0, _TRAINING_SHARE))
    opening = 0
    if head:
        animation = replace(animation, updates=tuple(sorted({*animation.updates, head.update})))
        opening = len(animation) - 1 if head.at_verdict else animation.updates.index(head.update)

    parts: dict[str, int] = {}
    frames, captions = [], []
    drawing = stage(progress, _TRAINING_SHARE, 1)
    for index, one in enumerate(animation):
        share = stage(drawing, index / len(animation), (index + 1) / len(animation))
        share(0)
        panes = web_panes(one, options, share, also)
        slots = [slot for pane in panes for slot in pane.contents]
        frames.append([[parts.setdefault(part, len(parts)) for part in slot] for slot in slots])
        captions.append(caption_html(one, options.equation))
        if index == opening:
            first, poster = panes, _poster(panes, one)

    markup = asset("player.html").format(
        style=figure_style(theme_of(state, options)) + asset("player.css"),
        panes=panes_html([_emptied(pane) for pane in first]),
        captions="".join(captions),
        note=escaped(animation.thinning),
    )
    data = {
        "markup": markup,
        "parts": list(parts),
        "frames": frames,
        "places": _places(animation),
        "opening": opening,
        "seconds": animation.seconds,
    }
    # The second attribute keeps Jupyter from taking the player's keys for its own.
    tag = f'style="display:block;max-width:{options.pixels[0]}px" data-lm-suppress-shortcuts="true"'
    html = f'<hyperplane-player {tag} data-run="{_packed(data)}">{poster}</hyperplane-player>'
    return Player(html, animation.summary)


def player_animation(state: State, options: Options, progress: Progress) -> Animation:
    """The frames that `player` shows by default."""
    return _animation(state, pane_options(options), (), MOST_BYTES, progress)


def pane_options(options: Options) -> Options:
    """With the size that is left for the panes."""
    width, height = options.size
    return replace(options, size=(width, max(height - _TEXT_HEIGHT, 2 * height // 3)))


def _animation(
    state: State, options: Options, also: Sequence[Subject], most_bytes: int, progress: Progress
) -> Animation:
    """As many frames as are allowed and fit, judged by what changes between a few of them."""
    state = replace(showing_subject(state, options.subject), unit="update")
    affordable = max(_MOST_SAMPLES_DRAWN // max(len(state.scene.problem), 1), _LEAST_FRAMES)
    animation = animation_of(state, min(options.frames, affordable), progress, early_updates)
    if len(animation) <= _LEAST_FRAMES:
        return animation
    seen: set[str] = set()
    sizes = []
    for one in replace(animation, updates=animation.updates[:: len(animation) // 3]):
        parts = [part for pane in web_panes(one, options, progress, also) for part in pane.elements]
        sizes.append(len(_packed([part for part in parts if part not in seen])))
        seen.update(parts)
    # The first has what they all share, and the verdict is much like the last update.
    fitting = min(len(animation), max(int(most_bytes / fmean(sizes[1:-1])), _LEAST_FRAMES))
    return replace(animation, updates=early_updates(animation.run.updates, fitting - 1))


def _packed(data: object) -> str:
    return base64.b64encode(gzip.compress(json.dumps(data).encode(), 6, mtime=0)).decode()


def _places(animation: Animation) -> list[str]:
    total = animation.run.updates
    return [*(f"update {at:,} of {total:,}" if at else "start" for at in animation.updates), "end"]


def _emptied(pane: WebPane) -> WebPane:
    return pane._replace(contents=pane.contents._replace(inside=[], above=[]))


def _poster(panes: list[WebPane], state: State) -> str:
    """What shows where scripts do not run, as in a notebook that is not yet trusted."""
    images = "".join(pane.image() for pane in panes)
    return f"{images}<p>{escaped(caption_of(state).headline)} To play the run, allow scripts.</p>"
