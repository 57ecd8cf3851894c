import errno
import os
import subprocess
import sys

import pytest

from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.files.atomic import replacing, replacing_text

posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")


@pytest.fixture
def existing(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    return path


def write(path, failure=None):
    with replacing_text(path) as file:
        file.write("new")
        if failure:
            raise failure


def test_the_old_file_stays_until_the_new_one_is_whole(existing):
    with replacing(existing) as temporary:
        temporary.write_text("new")
        assert temporary.suffix == ".txt"
        assert existing.read_text() == "old"
    assert existing.read_text() == "new"
    assert list(existing.parent.iterdir()) == [existing]


def test_a_cancelled_write_leaves_nothing(tmp_path):
    with pytest.raises(Cancelled):
        write(tmp_path / "out.txt", Cancelled())
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_named_and_the_old_file_kept(existing):
    with pytest.raises(InputError, match=r"out\.txt: no space left"):
        write(existing, OSError(errno.ENOSPC, "No space left on device"))
    assert existing.read_text() == "old"
    assert list(existing.parent.iterdir()) == [existing]


def test_a_process_that_dies_keeps_the_old_file(existing):
    program = (
        "import os, pathlib, sys\n"
        "from hyperplane_gui.files.atomic import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as temporary:\n"
        "    temporary.write_text('half')\n"
        "    os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program, existing]).returncode == 9
    assert existing.read_text() == "old"
    assert len(list(existing.parent.iterdir())) > 1
    write(existing)
    assert list(existing.parent.iterdir()) == [existing]


def test_a_write_deletes_neither_a_live_writes_file_nor_one_of_the_users(existing):
    names = (".partial-results.txt", ".partial-0123456789ab.txt.bak", "a.partial")
    others = [existing.with_name(name) for name in names]
    for path in others:
        path.touch()
    with replacing(existing) as temporary:
        temporary.write_text("slow")
        write(existing)
    assert existing.read_text() == "slow"
    assert set(existing.parent.iterdir()) == {existing, *others}


def test_places_that_cannot_be_written_are_refused(existing):
    with pytest.raises(InputError, match="its folder does not exist"):
        write(existing.parent / "nowhere" / "out.txt")
    with pytest.raises(InputError, match="it is a folder"):
        write(existing.parent)
    existing.chmod(0o444)
    with pytest.raises(InputError, match="it is read-only"):
        write(existing)


@posix_only
def test_permissions_are_the_old_files_or_the_umasks(existing):
    fresh = existing.with_name("fresh.txt")
    existing.chmod(0o604)
    before = os.umask(0o027)
    try:
        write(existing)
        write(fresh)
    finally:
        os.umask(before)
    assert existing.stat().st_mode & 0o777 == 0o604
    assert fresh.stat().st_mode & 0o777 == 0o640


@posix_only
def test_a_link_is_followed(existing):
    link = existing.with_name("link.txt")
    link.symlink_to(existing)
    write(link)
    assert link.is_symlink()
    assert existing.read_text() == "new"
