"""A small design whose structure is given, so that no test here depends on what is inferred."""

from wirelift.core.design import Theme
from wirelift.design.themes import palette

FILL = {"mode": "fill", "value": 1}


def fixed(points):
    return {"mode": "fixed", "value": points}


def edges(points):
    return dict.fromkeys(("top", "right", "bottom", "left"), points)


def words(text, style="body", color="text", **fields):
    return {"id": text, "type": "text", "text": text, "textStyle": style, "color": color} | fields


def icon(key, name, color, **fields):
    size = {"width": fixed(24), "height": fixed(24)}
    return {"id": key, "type": "icon", "icon": name, "color": color} | size | fields


def button(key, width, *children):
    return {
        "id": key,
        "type": "button",
        "width": fixed(width),
        "height": fixed(48),
        "stack": {"direction": "row", "justify": "center", "align": "center"},
        "surface": {"fill": "accent", "radius": 10},
        "children": list(children),
    }


def screen(name, *children):
    return {
        "id": name,
        "type": "screen",
        "name": name,
        "width": fixed(360),
        "height": fixed(640),
        "stack": {"gap": 24, "padding": edges(16)},
        "surface": {"fill": "background"},
        "children": list(children),
    }


_CARD = {
    "id": "card",
    "type": "card",
    "width": FILL,
    "stack": {"gap": 12, "padding": edges(24)},
    "surface": {"fill": "wash", "radius": 14},
    "children": [words("Cabin"), words("Lorem ipsum", color="muted", filler=True)],
}
_SHAPES = [{"path": "M4 4h16v16H4z", "stroke": "currentColor", "strokeWidth": 2}]
SHOP = {
    "format": 1,
    "screens": [
        screen(
            "Home",
            words("Stays", "title"),
            _CARD,
            button("reserve", 90, words("Reserve", color="on-accent")),
            button("like", 48, icon("sign", "square", "on-accent")),
            words("New", anchor={}, margin={"left": 250, "top": 500}),
        ),
        screen("Booked", words("Thanks")),
    ],
    "colors": [{"name": name, "value": value} for name, value in palette(Theme()).items()],
    "textStyles": [
        {"name": "body", "size": 16, "lineHeight": 24},
        {"name": "title", "size": 28, "lineHeight": 36, "bold": True},
    ],
    "icons": [{"name": "square", "shapes": _SHAPES}],
}
HOME = "screen(Stays card(Cabin Lorem ipsum) button(Reserve) button(square) New)"


def every_look():
    """One screen with each way to draw or place a part that the examples lack."""
    mark = {"type": "mark", "width": fixed(20), "height": fixed(20), "checked": True}
    row = {"direction": "row", "gap": 8, "align": "center"}
    toggles = [
        {
            "id": kind,
            "type": kind,
            "checked": True,
            "stack": row,
            "children": [mark | {"id": f"{kind} mark"}, words(f"A {kind}")],
        }
        for kind in ("checkbox", "radio_button", "switch")
    ]
    surface = {
        "fill": "accent",
        "stroke": "text",
        "strokeWidth": 3,
        "sides": ["top", "left"],
        "gradient": {"angle": 90, "colors": ["accent", "tint"]},
        "shadow": {"y": 6, "blur": 4, "color": "muted"},
    }
    cells = [
        {"id": kind, "type": kind, "width": FILL, "ratio": 2, "surface": {"fill": "wash"}}
        for kind in (
            "video",
            "map",
            "chart",
            "avatar",
            "table",
            "rating",
            "web_view",
            "advertisement",
            "pager_indicator",
        )
    ]
    runs = [{"text": "Was ", "strike": True}, {"text": "now", "bold": True, "color": "accent"}]
    grid = {"direction": "grid", "leastColumn": 90, "gap": 8, "lineGap": 4}
    wrapping = row | {"wrap": True, "lineGap": 12, "justify": "between"}
    parts = (
        {"id": "banner", "type": "card", "width": FILL, "height": fixed(50), "surface": surface},
        {"id": "grid", "type": "group", "width": FILL, "stack": grid, "children": cells},
        {"id": "toggles", "type": "group", "width": FILL, "stack": wrapping, "children": toggles},
        {"id": "slider", "type": "slider", "width": FILL, "height": fixed(24)},
        words("Was now", "mono", runs=runs, width=FILL, textAlign="end"),
        words("Words that are too long for their one line", width=fixed(120), oneLine=True),
        {"id": "space", "type": "group", "height": FILL},
        words("Two\nlines", dock="bottom"),
        icon(
            "float",
            "square",
            "link",
            anchor={"across": "center", "down": "end"},
            margin={"bottom": 9},
        ),
    )
    mono = {"name": "mono", "size": 18, "lineHeight": 22, "font": "Roboto Mono"}
    return SHOP | {"screens": [screen("Looks", *parts)], "textStyles": [*SHOP["textStyles"], mono]}
