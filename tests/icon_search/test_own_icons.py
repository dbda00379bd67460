import numpy as np
import pytest

import wirelift
from helpers import ROOT, SKETCH, run_here
from wirelift.core.artwork import artwork_svg
from wirelift.exports.formats import FORMATS
from wirelift.icon_search.ink import render
from wirelift.icon_search.svg_files import read_svg

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
LENS = (
    '<g fill="none" stroke="#222" stroke-width="4">'
    '<circle cx="20" cy="20" r="14"/><path d="M30 30l14 14"/></g>'
)
RIDERS = (
    '<script>alert("rider")</script><style>@import url(https://rider.invalid/a.css);</style>'
    '<a xlink:href="javascript:rider()"/><use xlink:href="https://rider.invalid/a.svg#b"/>'
    '<foreignObject><iframe src="https://rider.invalid"/></foreignObject>'
)


def svg(body, attributes='viewBox="0 0 48 48"'):
    return f"<svg {NAMESPACES} {attributes}>{body}</svg>"


@pytest.mark.parametrize(
    "file",
    [
        svg(LENS, 'width="48px" height="48px"').encode(),
        svg(LENS, 'width="1em" height="1em" viewBox="0 0 48 48"').encode(),
        svg(LENS, 'width="100%" height="100%" viewBox="0 0 48 48"').encode(),
        svg(
            f'<g transform="translate(100 50) scale(10)">{LENS}</g>', 'viewBox="100 50 480 480"'
        ).encode(),
        svg(f'<defs><g id="a">{LENS}</g></defs><use xlink:href="#a"/>').encode(),
        svg(
            "<style>.a{fill:none;stroke:red;stroke-width:4px}</style>"
            '<circle class="a" cx="20" cy="20" r="14"/>'
            '<line class="a" x1="30" y1="30" x2="44" y2="44"/>'
        ).encode(),
        svg(
            f'<g clip-path="url(#c)">{LENS}</g><defs><clipPath id="c">'
            '<rect width="48" height="48"/></clipPath></defs>'
        ).encode(),
        svg(
            f'<mask id="m"><rect width="48" height="48" fill="#D9D9D9"/></mask>'
            f'<g mask="url(#m)">{LENS}</g>'
        ).encode(),
        svg(
            f'<rect width="48" height="48" fill="none"/>'
            f'<rect width="9" height="9" display="none"/>{LENS}'
        ).encode(),
        svg(LENS, 'viewBox="0 0 48 48" style="width:1em;height: 1em;fill:currentColor"').encode(),
        svg(f'<symbol id="s"><rect width="48" height="48"/></symbol>{LENS}').encode(),
        svg(
            f'<rect class="b" width="48" height="48"/>{LENS}<style>.b{{fill:none}}</style>'
        ).encode(),
        svg(LENS.replace("<circle", '<circle fill="inherit"')).encode(),
        svg(LENS).encode("utf-16"),
        ('<?xml version="1.0"?>\r\n<!-- é -->\r\n' + svg(LENS)).encode("utf-8-sig"),
        svg(RIDERS + LENS, 'viewBox="0 0 48 48" onload="rider()"').encode(),
    ],
)
def test_an_svg_as_any_tool_saves_it_draws_the_same(file):
    ours, plain = read_svg(file), read_svg(svg(LENS).encode())
    assert np.abs(render(ours).astype(int) - render(plain)).mean() < 0.5
    assert (render(plain) < 128).mean() > 0.1
    assert {shape.stroke for shape in ours} == {"currentColor"}
    assert "rider" not in artwork_svg(ours)


def test_a_second_tone_and_a_gradient_and_a_file_with_no_size():
    dot = '<circle cx="9" cy="9" r="9" {}/>'
    tones = read_svg(svg(dot.format('opacity="20%"') + dot.format("")).encode())
    assert [(s.fill, s.transparency) for s in tones] == [("currentColor", 0.8), ("currentColor", 0)]
    gradient = '<linearGradient id="g"><stop stop-color="#f00"/></linearGradient>'
    graded = read_svg(svg(gradient + dot.format('fill="url(#g)"') + dot.format("")).encode())
    assert [shape.fill for shape in graded] == ["#ff0000", "#000000"]
    assert (render(read_svg(svg(dot.format(""), 'width="100%"').encode())) < 128).mean() > 0.5


def test_several_colours_are_kept():
    artwork = read_svg(
        svg(
            '<rect width="9" height="9" fill="red"/><circle r="9" fill="#00f" opacity=".5"/>'
        ).encode()
    )
    assert [shape.fill for shape in artwork] == ["#ff0000", "#0000ff80"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (svg('<image xlink:href="secret.png"/>'), "picture"),
        (svg("<text>A</text>"), "outlines"),
        (svg('<g id="a"><use xlink:href="#a"/><use xlink:href="#a"/></g>'), "over 2000 elements"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "secret.txt">]>' + svg("&a;"), "well-formed"),
        (svg(f'<mask id="m"><rect width="24" height="48"/></mask>{LENS}'), "mask"),
        (svg(""), "draws nothing"),
        ("<html/>", "not an SVG"),
    ],
)
def test_what_cant_be_kept_is_refused_with_its_cause(text, message):
    with pytest.raises(wirelift.InputError, match=message):
        read_svg(text.encode())


def test_a_teams_icons_go_from_a_folder_into_every_export(tmp_path):
    for name, body in {
        "nav/Look up": RIDERS + LENS,
        "a/dot": '<circle cx="9" cy="9" r="9"/>',
        "b/dot": '<path d="M0 0h40v9H0z"/>',
        "broken": "<",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.svg").write_text(svg(body))
    index = tmp_path / "team.icons"
    result = run_here("index", tmp_path, "--out", index)
    assert (result.returncode, "broken.svg" in result.stderr, "3 of 4" in result.stderr) == (
        1,
        True,
        True,
    )
    assert {m.name for m in wirelift.icons(text="dot", icons=index)} == {"a/dot", "b/dot"}
    assert wirelift.icons(text="nav", icons=index)[0].name == "Look up"

    document = wirelift.parse(SKETCH, icons=index)
    assert [c.icon for c in document.walk() if c.icon] == ["Look up"]
    (tmp_path / "saved.json").write_text(wirelift.to_json(document))
    files = {
        name: wirelift.export(wirelift.load(tmp_path / "saved.json"), name) for name in FORMATS
    }
    assert read_svg(svg(LENS).encode())[1].path.encode() in files["svg"]
    assert not any(b"rider" in content for content in files.values())


def test_an_index_from_an_earlier_encoder_still_finds_its_icons():
    strokes = [[(10, 10), (90, 10), (50, 80), (10, 10)]]
    assert (
        wirelift.icons(strokes=strokes, icons=ROOT / "tests/stored/0.2/team.icons")[0].name
        == "wedge"
    )


@pytest.mark.parametrize(
    ("index", "message"),
    [(SKETCH, "not an index"), (ROOT, "index it first"), ("none", "can't be read")],
)
def test_what_is_no_index_is_refused(index, message):
    with pytest.raises(wirelift.InputError, match=message):
        wirelift.icons(text="a", icons=index)
