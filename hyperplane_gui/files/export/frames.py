"""The names of the numbered files that the frames of a run are exported to."""

import glob
from pathlib import Path


def frame_path(path: Path, index: int) -> Path:
    """For `run.png` and the index 0, `run-001.png`."""
    return path.with_stem(f"{path.stem}-{index + 1:03}")


def existing_frames(path: Path) -> list[Path]:
    """The files that frames exported under this name may overwrite."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}-[0-9][0-9][0-9]{path.suffix}"))
