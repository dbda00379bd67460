"""The blocks that fill a page from top to bottom. Each is given its width in pixels."""

from collections.abc import Callable
from datetime import date

from wirelift_training.screens.parts import Parts, div

Block = Callable[[Parts, float], str]


def _titles(parts: Parts, width: float) -> str:
    dice = parts.dice
    title = parts.heading(dice.uniform(18, 30 if width < 600 else 52))
    if dice.chance(0.3):
        return div("row", div("grow", title), parts.link())
    below = parts.text(3, 22, dice.choice(["muted", ""])) * dice.chance(0.7)
    return div("stack tight" + " centred" * dice.chance(0.3), title, below)


def _prose(parts: Parts, _width: float) -> str:
    return parts.text(14, 50)


def buttons(parts: Parts, width: float) -> str:
    dice = parts.dice
    count = dice.weighted({1: 4, 2: 4, 3: 1 if width > 500 else 0})
    row = [parts.button(is_quiet=k > 0 or dice.chance(0.15)) for k in range(count)]
    justify = dice.choice(["start", "center", "end"])
    is_wide = width < 500 and dice.chance(0.6)
    return div("row" + " wide" * is_wide, *row, style=f"justify-content:{justify}")


def _chips(parts: Parts, width: float) -> str:
    return div(
        "row", *(parts.button(True) for _ in range(min(int(width // 120), 6))), style="gap:8px"
    )


def fields(parts: Parts, width: float) -> str:
    dice, is_labelled = parts.dice, parts.dice.chance(0.55)

    def field() -> str:
        name = dice.weighted({"text_input": 6, "dropdown": 2.5, "text_area": 1, "date": 0.6})
        control = parts.of(name.replace("date", "text_input"), parts.writer.prompt())
        if name == "date":
            day = f'type="date" value="{date.fromordinal(dice.randint(734_000, 741_000))}"'
            control = control.replace('data-t="text_input"', f'data-t="date_picker" {day}')
        return div("stack tight", parts.text(1, 2, "muted") * is_labelled, control)

    columns = 1 + (width > 560 and dice.chance(0.7))
    return _grid(columns, *(field() for _ in range(dice.randint(1, 3) * columns)))


def choices(parts: Parts, _width: float) -> str:
    name = parts.dice.choice(["checkbox", "radio_button"])
    count = parts.dice.randint(1 + (name != "checkbox"), 4)
    rows = (parts.of(name, parts.writer.words(1, 3), parts.is_on()) for _ in range(count))
    return div("stack", *rows, style=f"gap:{parts.dice.randint(8, 20)}px")


def _small_control(parts: Parts, _width: float) -> str:
    name = parts.dice.weighted(
        {"slider": 3, "stepper": 1.5, "rating": 1.5, "switch": 2, "pager": 1}
    )
    if name == "slider":
        return div("stack tight", parts.text(1, 3), parts.slider())
    if name == "pager":
        return parts.pager()
    control = parts.of("switch", parts.is_on()) if name == "switch" else getattr(parts, name)()
    return div("row", parts.text(1, 3, "grow"), control)


def rows(parts: Parts, _width: float, count: int = 0, is_menu: bool = False) -> str:
    dice, side = parts.dice, parts.dice.randint(36, 60)
    leads: dict[Callable[[], str], float] = {
        str: 2,
        parts.icon: 3,
        lambda: parts.avatar(side): 2.5,
        lambda: parts.picture(f"width:{side + 14}px;height:{side + 6}px", "6px"): 1.5,
    }
    tails: dict[Callable[[], str], float] = {
        str: 2,
        lambda: parts.icon("chevron-right"): 2,
        parts.icon: 1,
        lambda: parts.of("switch", parts.is_on()): 2,
        lambda: parts.text(1, 1, "muted"): 1.5,
        lambda: parts.button(is_quiet=True): 0.7,
    }
    lead, tail = (parts.icon, str) if is_menu else (dice.weighted(leads), dice.weighted(tails))
    has_detail, weight = not is_menu and dice.chance(0.55), dice.choice(["", "strong"])

    def item() -> str:
        words = parts.text(1, 3 - is_menu, weight) + parts.text(2, 4, "muted") * has_detail
        return parts.of("list_item", lead() + div("grow", words) + tail())

    return parts.of("list", "".join(item() for _ in range(count or dice.randint(2, 7))))


def _tiles(parts: Parts, width: float) -> str:
    dice = parts.dice
    columns = max(int(width // dice.uniform(150, 330)), 1)
    height, is_card = round(width / columns * dice.uniform(0.45, 0.9)), dice.chance(0.7)
    has_picture = not is_card or dice.chance(0.7)
    extras: list[Callable[[], str]] = [
        str,
        parts.rating,
        parts.link,
        lambda: div("row", parts.button()),
    ]
    extra, most_words = dice.choice(extras), dice.choice([3, 12])

    def tile() -> str:
        size = f"width:100%;height:{height}px"
        top = parts.picture(size, "0" if is_card else "var(--radius)") * has_picture
        lines = (
            parts.icon() * (not has_picture),
            parts.text(1, 2, "strong"),
            parts.text(2, most_words, "muted"),
            extra(),
        )
        if is_card:
            return parts.of("card", top + div("stack tight inset", *lines))
        return div("stack tight", top, *lines)

    return _grid(columns, *(tile() for _ in range(columns * dice.randint(1, 2))))


def _shortcuts(parts: Parts, width: float) -> str:
    marks: list[Callable[[], str]] = [
        parts.icon,
        lambda: parts.avatar(56),
        lambda: div("row round", parts.icon(), label="button"),
    ]
    mark, count = parts.dice.choice(marks), min(int(width // 82), 7)
    return _grid(
        count,
        *(div("stack tight centred", mark(), parts.text(1, 1, "muted")) for _ in range(count)),
    )


def _media(parts: Parts, width: float) -> str:
    height = min(round(width * parts.dice.uniform(0.35, 0.7)), 380)
    name = parts.dice.weighted({"picture": 4, "video": 1.5, "street_map": 1.5, "banner": 1.5})
    picture = parts.picture(
        f"width:100%;height:{height}px" + ";filter:brightness(.6)" * (name == "banner")
    )
    if name == "banner":
        return div("over", picture, div("stack inset", parts.heading(26), parts.text(2, 6)))
    return picture if name == "picture" else str(getattr(parts, name)(height))


def advertisement(parts: Parts, width: float) -> str:
    dice, height = parts.dice, 50 if width < 600 else 90
    badge = div("muted", "Ad", style="border:1px solid;padding:0 4px;align-self:start")
    inside = (
        parts.picture(f"width:{height * dice.choice([1, 2])}px;height:{height}px", "0"),
        div("grow", parts.text(1, 3, "strong"), parts.text(2, 5, "muted")),
        parts.button() * dice.chance(0.6),
        badge,
    )
    style = f"background:hsl({dice.randint(0, 360)} 60% 50%/.3);max-width:728px;overflow:hidden"
    return div("row", *inside, style=style, label="advertisement", more="data-whole")


def _table(parts: Parts, width: float) -> str:
    columns = min(max(int(width // parts.dice.uniform(110, 180)), 2), 6)

    def row(tag: str) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{parts.writer.words(1, 1)}</{tag}>" for _ in range(columns))
            + "</tr>"
        )

    body = "".join(row("td") for _ in range(parts.dice.randint(2, 6)))
    return parts.of("table", f"<thead>{row('th')}</thead><tbody>{body}</tbody>")


def _panel(parts: Parts, width: float) -> str:
    inside = fill(parts, width - 32, parts.dice.randint(2, 3), _IN_PANELS)
    return parts.of("card", div("inset", inside))


def _columns(parts: Parts, width: float) -> str:
    if width < 640:
        return _tiles(parts, width)
    count = 2 + (width > 1000 and parts.dice.chance(0.4))
    return _grid(
        count, *(fill(parts, width / count - 20, parts.dice.randint(2, 4)) for _ in range(count))
    )


def _grid(columns: int, *cells: str) -> str:
    return div("grid", *cells, style=f"--columns:{columns}")


def _divider(_parts: Parts, _width: float) -> str:
    return div("rule", label="divider")


_IN_PANELS: dict[Block, float] = {
    _titles: 3, _prose: 1.5, buttons: 2, fields: 2, choices: 1, _small_control: 2,
}  # fmt: skip
FORMS = _IN_PANELS | {fields: 5, choices: 2.5, _prose: 0.5, _divider: 0.5, rows: 0.5}
FEEDS: dict[Block, float] = _IN_PANELS | {
    fields: 0.8, buttons: 1, rows: 4, _tiles: 3, _media: 2.5, _table: 1.3, _panel: 1.5,
    _columns: 2, _shortcuts: 1.2, _chips: 1, _divider: 0.6, (lambda parts, _: parts.tabs()): 1,
    advertisement: 0.3,
}  # fmt: skip


def fill(parts: Parts, width: float, count: int, blocks: dict[Block, float] = FEEDS) -> str:
    return div("stack", *(parts.dice.weighted(blocks)(parts, width) for _ in range(count)))
