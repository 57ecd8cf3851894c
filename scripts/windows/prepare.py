"""Add the icon and the licences to the installer's folder, and prune the Python in it."""

import io
import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

import resvg_py
from PIL import Image

PACKAGES = "Lib/site-packages"
UNUSED = f"""
    conda-meta etc include libs Scripts share Tools *.pdb api-ms-* ucrtbase.dll
    Library/include Library/lib Library/share Library/ssl
    Library/bin/*.exe Library/bin/*.pdb Library/bin/*.pl Library/bin/api-ms-*
    Library/bin/ucrtbase.dll Library/bin/t*86t.dll DLLs/*.pdb DLLs/_tkinter.pyd DLLs/_test*
    Lib/ensurepip Lib/idlelib Lib/test Lib/tkinter Lib/turtledemo Lib/venv **/__pycache__
    {PACKAGES}/**/tests {PACKAGES}/**/*.pyi {PACKAGES}/**/*.lib {PACKAGES}/pyqtgraph/examples
    {PACKAGES}/*.dist-info/direct_url.json {PACKAGES}/PIL/_avif*
""".split()
"""Windows 10 has its own ucrtbase and api-ms libraries."""
QT_USED = re.compile(
    r".*\.py|plugins|support|pyside6\.abi3\.dll|(msvcp|vcruntime).*"
    r"|Qt6?(Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|Test)\.(dll|pyd)"
)
"""pyqtgraph imports the last three."""
QT_PLUGINS_USED = re.compile("iconengines|imageformats|platforms")
NOT_TEXT = (".rtf", ".docx", ".pdf")
LICENCE_FILE = re.compile(r"(.*[-_])?(licen[cs]e|copying|notice|ofl)([-_.].*)?", re.IGNORECASE)
QT_NOTICE = """\
Qt and Qt for Python (PySide6 and shiboken6) are used, unchanged, under the GNU Lesser General
Public License, version 3. You may replace their libraries, which are in
python\\Lib\\site-packages. Their source is at https://download.qt.io/official_releases/.
The components within Qt are listed, with their licences, in the folder sboms of
pyside6_essentials's dist-info.
"""


def main(folder: Path) -> None:
    python = folder / "python"
    write_icon(python / PACKAGES / "hyperplane_gui/assets/hyperplane.svg", folder)
    sections = (f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n" for title, text in licences(python))
    (folder / "Licences.txt").write_text("\n".join(sections), "utf-8-sig", newline="\r\n")
    for pattern in UNUSED:
        remove(python.glob(pattern))
    qt = python / PACKAGES / "PySide6"
    for parent, used in (qt, QT_USED), (qt / "plugins", QT_PLUGINS_USED):
        remove(path for path in parent.iterdir() if not used.fullmatch(path.name))


def write_icon(svg: Path, folder: Path) -> None:
    png = resvg_py.svg_to_bytes(svg_path=str(svg), width=256, height=256)
    icon = Image.open(io.BytesIO(bytes(png)))
    icon.save(folder / "hyperplane.ico")
    # The picture beside the installer's text.
    side = Image.new("RGB", (328, 628), "white")
    side.paste(icon, (48, 48), icon)
    side.resize((164, 314), Image.Resampling.LANCZOS).save(folder / "side.bmp")


def licences(python: Path) -> Iterator[tuple[str, str]]:
    """A title and a text for each package."""
    wheels = distributions(path=[str(python / PACKAGES)])
    for wheel in sorted(wheels, key=lambda one: (one.name != "hyperplane-gui", one.name.lower())):
        title = f"{wheel.name} {wheel.version}"
        if wheel.name.lower().startswith(("pyside6", "shiboken6")):
            yield title, QT_NOTICE  # Their wheels hold only the commercial licence.
            continue
        files = (Path(file.locate()) for file in wheel.files if is_licence(Path(file)))
        about = wheel.metadata
        named = about.get("License-Expression") or about.get("License")
        author = about.get("Author-email") or about.get("Author")
        text = joined(files) or (named and f"By {author}. Licence: {named}.")
        if not text:
            raise SystemExit(f"{title} names no licence.")
        yield title, text
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        title = f"{package['name']} {package['version']}"
        files = sorted(Path(package["extracted_package_dir"]).glob("info/licenses/**/*"))
        texts = [file for file in files if file.is_file() and file.suffix.lower() not in NOT_TEXT]
        yield title, joined(texts) or package["license"]
    for name in "LGPL-3", "GPL-3":
        yield name, Path("/usr/share/common-licenses", name).read_text("utf-8")


def is_licence(file: Path) -> bool:
    named = "licenses" in file.parts or LICENCE_FILE.fullmatch(file.name)
    return bool(named) and file.suffix not in (".py", ".pyc", ".pyi")


def joined(files: Iterable[Path]) -> str:
    texts = dict.fromkeys(file.read_text("utf-8", errors="replace") for file in files)
    return "\n\n".join(texts)


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
