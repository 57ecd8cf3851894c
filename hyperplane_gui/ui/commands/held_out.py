"""The part of the Data menu that holds samples out of training and puts them back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.held_out import (
    TestRows,
    whole_table,
    with_split,
    with_test,
    without_share,
)
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import split_summary
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.commands import Command, Menu

_PERCENTAGES = (10, 20, 25, 30, 50)


def held_out_menu(context: AppContext, choose_file: Callable[[], Path | None]) -> Menu:
    def share(percentage: int) -> Command:
        return Command(
            f"hold_out_{percentage}",
            f"{percentage} % of each class",
            partial(_hold_out_share, context, percentage / 100),
            tip="Keep these samples from training, to test on. The Train tab's seed draws them",
            enabled=lambda s: len(s.scene.dataset) > 2 or s.scene.held_out is not None,
        )

    def from_file() -> None:
        if path := choose_file():
            read_test_samples(context, path.absolute())

    return Menu(
        "hold_out_menu",
        "Hold out for testing",
        [
            *map(share, _PERCENTAGES),
            Command(
                "test_file", "From a file…", from_file, tip="Test on the rows of another table"
            ),
            None,
            Command(
                "put_back",
                "Put them back",
                partial(_put_back, context),
                tip="Train on every sample again, in the original order",
                enabled=lambda s: s.scene.held_out is not None,
                current_text=_put_back_text,
                listed="while_enabled",
            ),
        ],
    )


def read_test_samples(context: AppContext, path: Path) -> None:
    from hyperplane_gui.files.tables.matching import read_test

    document, asked = context.documents.to_save, context.state.scene.dataset

    def on_read(found: TestRows) -> None:
        with context.reporting_errors():
            dataset = context.state.scene.dataset
            if dataset.id is not asked.id or dataset.names != asked.names:
                context.notify_error(
                    f"The data changed while {path.name} was read. Choose it again."
                )
                return
            _hold_out(context, with_test(dataset, found), found.notes)
            # The new rows may lie outside the ranges on show.
            context.store.fit()
            document.tables += (path,)

    context.task("test", "Reading the test samples").start(
        lambda progress: read_test(path, asked.names, progress), on_read
    )


def _hold_out_share(context: AppContext, share: float) -> None:
    scene = context.state.scene
    _hold_out(context, without_share(scene.dataset, share, scene.settings.seed))


def _hold_out(context: AppContext, dataset: Dataset, notes: Sequence[str] = ()) -> None:
    scene = with_split(context.state.scene, dataset)
    words = [split_summary(scene), *notes]
    if not (dataset.held_out and dataset.held_out.source):
        words.append("Training starts afresh.")
    context.store.edit(scene, "hold out samples")

    def untrained(state: State) -> bool:
        return state.scene.dataset.held_out is dataset.held_out and not state.playing

    context.notify(" ".join(words), holds=untrained)


def _put_back(context: AppContext) -> None:
    scene = context.state.scene
    context.store.edit(with_split(scene, whole_table(scene.dataset)), "put the samples back")


def _put_back_text(state: State) -> str:
    held = state.scene.dataset.held_out
    return "Add them to the training samples" if held and held.source else "Put them back"
