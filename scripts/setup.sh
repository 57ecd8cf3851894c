# shellcheck shell=bash
# The set-up that scripts/start and scripts/test share. It reports on standard error only, so
# that `scripts/start train FILE --json` can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# Install the checkout into .venv, unless pyproject.toml is as it was the last time.
# $1 is "app", or "dev" for the test tools as well.
install_project() {
    cmp -s "$root/pyproject.toml" "$venv/installed-$1.toml" && return
    [ -x "$venv/bin/pip" ] || make_venv
    local extras=""
    [ "$1" = app ] || extras="[$1]"
    echo "Installing Hyperplane into $venv. The first time takes a minute or two." >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -e "$root$extras" >&2
    cp "$root/pyproject.toml" "$venv/installed-app.toml"
    cp "$root/pyproject.toml" "$venv/installed-$1.toml"
}

make_venv() {
    local python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Hyperplane needs Python 3.11 or later, and $python is missing or older." >&2
        echo "Install one and name it, as in: PYTHON=python3.12 $0" >&2
        exit 1
    fi
    "$python" -m venv "$venv" >&2
}

# On Debian and Ubuntu, install the libraries that Qt's wheel leaves out, or say how to.
# $1 is "offscreen", or "window" for what a real window needs as well.
install_qt_libraries() {
    command -v dpkg-query >/dev/null || return 0
    local wanted=(libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0)
    if [ "$1" = window ]; then
        wanted+=(libxkbcommon-x11-0 libx11-xcb1)
        wanted+=(libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,shape0,xkb1})
    fi
    local installed package missing=()
    installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n')
    for package in "${wanted[@]}"; do
        # Newer releases add t64 to some of the names.
        grep -Eqx "$package(t64)? installed" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" = 0 ] && apt-get update -qq >&2 &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
    then
        return
    fi
    echo "Qt needs system libraries that are missing. Install them with:" >&2
    echo "    sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
}
