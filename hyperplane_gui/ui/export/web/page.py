"""The HTML file round figures and players. It is not allowed to use the network."""

from functools import cache
from importlib import resources

from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.export.web.elements import escaped

_ROLES = ("window", "card", "border", "ink", "muted", "weights", "on_accent")


@cache
def asset(name: str) -> str:
    return (resources.files("hyperplane_gui") / "assets" / "web" / name).read_text("utf-8")


def figure_style(theme: Theme) -> str:
    """For a page, and for each player, which the styles of its page do not reach."""
    colours = "".join(f"--{role}:{theme.colours.named(role).name()};" for role in _ROLES)
    return f":root,:host{{{colours}}}\n{asset('figure.css')}"


def page(title: str, body: str, theme: Theme) -> bytes:
    """What lies between its `body` tags also works inside another page, such as a notebook."""
    return (
        asset("page.html")
        .format(
            title=escaped(title),
            style=figure_style(theme) + asset("page.css"),
            body=body,
            script=asset("player.js"),
        )
        .encode()
    )
