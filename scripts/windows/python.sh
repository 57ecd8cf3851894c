# shellcheck shell=bash
# The Windows Python that the installer carries and that the tests run on under wine.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
python_version=3.13
export UV_PYTHON_DOWNLOADS=never

# Unpack conda-forge's Windows packages $2… into the folder $1.
windows_packages() {
    micromamba create --quiet --yes --always-copy --platform win-64 -c conda-forge --prefix "$@"
}

# Make a Python in the folder $1, and install $2… in it from wheels.
windows_python() {
    rm -rf "$1"
    windows_packages "$1" "python=$python_version"
    # Nothing needs pip, which may also have been put where it would go on Linux.
    rm -rf "${1:?}"/{lib,bin} "$1"/{Lib/site-packages,conda-meta}/pip*
    uv pip install --quiet --target "$1/Lib/site-packages" --link-mode copy --only-binary :all: \
        --python-version $python_version --python-platform x86_64-pc-windows-msvc \
        --constraints "$root/scripts/windows/constraints.txt" "${@:2}"
    rm -rf "$1/Lib/site-packages/bin"
}
