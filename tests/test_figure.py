import os

import pytest

import hyperplane_gui
from hyperplane_gui.render_process import _renderer
from tests.pictures import pdf_text

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def test_the_keywords_of_render_reach_the_file(qapp, tmp_path):
    path = tmp_path / "figure.pdf"
    hyperplane_gui.render(X, Y, [1, 1], -3, pane="data").save(path)
    assert all(text in pdf_text(path) for text in ("Data space", "boundary"))
    hyperplane_gui.render(X, Y, [1, 1], -3, pane="data", titles=False, boundary=False).save(path)
    assert "+1" in pdf_text(path)
    assert not any(text in pdf_text(path) for text in ("Data space", "boundary"))


@pytest.mark.parametrize(
    ("keywords", "text"),
    [
        ({"overlays": "hulls"}, "hull"),
        ({"overlays": ["margin", "hulls"]}, "hull"),
        ({"shading": "probability"}, "P(+1)"),
        ({"weight_shading": "log_loss"}, "log loss"),
        ({"globe": True}, "every direction"),
        ({"stretch": True}, "stretched"),
    ],
)
def test_the_display_flags_are_keywords_of_render(tmp_path, keywords, text):
    path = tmp_path / "figure.pdf"
    hyperplane_gui.render(X, Y, [1, 1], -3).save(path)
    assert text not in pdf_text(path)
    hyperplane_gui.render(X, Y, [1, 1], -3, **keywords).save(path)
    assert text in pdf_text(path)


def test_a_figure_shows_itself_and_refuses_an_unknown_format(tmp_path):
    figure = hyperplane_gui.render(X, Y, size=(400, 200))
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(hyperplane_gui.InputError, match="must end in"):
        figure.save(tmp_path / "figure.bmp")


def test_figures_follow_the_working_folder_and_outlive_the_process_that_draws(
    tmp_path, monkeypatch
):
    figure = hyperplane_gui.render(X, Y, size=(400, 200))
    first = figure._repr_png_()
    process = _renderer(os.getpid())._process
    monkeypatch.chdir(tmp_path)
    figure.save("here.png")
    assert _renderer(os.getpid())._process is process
    process.kill()
    process.wait()
    assert figure._repr_png_() == (tmp_path / "here.png").read_bytes() == first
