"""Whole pages: a theme, bars, a body, and sometimes a dialog or a drawer over them."""

from wirelift_training.dice import Dice
from wirelift_training.screens import blocks
from wirelift_training.screens.parts import Parts, div

PHONE_BELOW = 600


def theme(dice: Dice, width: int, font: str) -> tuple[str, str]:
    """The page's CSS variables, and its accent colour."""
    accent = f"hsl({dice.randint(0, 360)} {dice.randint(45, 95)}% {dice.randint(36, 54)}%)"
    is_phone, is_bar_coloured = width < PHONE_BELOW, dice.chance(0.3)
    side = (
        dice.randint(12, 24)
        if is_phone
        else dice.choice([24, 48, round(width * 0.12), round(width * 0.22)])
    )
    values = {
        "font": f"{font}, noto-sans-jp, noto-sans-arabic",
        "accent": accent,
        "on": dice.choice([accent, "#34c759"]),
        "size": f"{dice.randint(14, 17)}px",
        "icon": f"{dice.randint(20, 28)}px",
        "gap": f"{dice.randint(10, 22 if is_phone else 32)}px",
        "pad": f"{dice.randint(12, 20)}px",
        "item": f"{dice.randint(8, 16)}px",
        "side": f"{side}px",
        "bar-side": f"{16 if is_phone else min(side, 140)}px",
        "radius": f"{dice.choice([0, 4, 8, 12, 16, 22])}px",
        "lining": f"{dice.randint(10, 22)}%",
        "ruled": dice.choice(["0", "1px", "1px"]),
        "edge": dice.choice(
            ["0 0 0 1px #8884", "0 1px 4px #0004", "0 4px 14px #0003, 0 0 0 1px #8882"]
        ),
        "underline": dice.choice(["none", "underline"]),
        "backdrop": dice.choice(["var(--paper)", "var(--paper)", "var(--wash)"]),
        "bar": accent if is_bar_coloured else "var(--paper)",
        "on-bar": "#fff" if is_bar_coloured else "var(--ink)",
        "bar-height": f"{dice.randint(46, 66)}px",
        "status": f"{dice.choice([24, 28, 44])}px",
        "bottom": f"{dice.randint(54, 80)}px",
    }
    return ";".join(f"--{name}:{value}" for name, value in values.items()), accent


def page(parts: Parts, width: int) -> str:
    dice, is_phone = parts.dice, width < PHONE_BELOW
    has_sidebar = width > 900 and dice.chance(0.35)
    room = width * (0.9 if is_phone else 0.72) - 232 * has_sidebar
    count = dice.randint(2, 4) if dice.chance(0.2) else 9 if is_phone else 6
    main = blocks.fill(parts, room, count, blocks.FORMS if dice.chance(0.28) else blocks.FEEDS)
    sidebar = div("side", blocks.rows(parts, 232, dice.randint(4, 9), True), label="drawer")
    pieces = [
        _status_bar(parts) * (is_phone and dice.chance(0.75)),
        _toolbar(parts, is_phone) * dice.chance(0.85),
        parts.tabs() * (is_phone and dice.chance(0.12)),
        div("body", sidebar * has_sidebar, div("main", main)),
    ]
    if dice.chance(0.05):
        picture = parts.picture(
            "position:absolute;width:100%;height:100%;filter:brightness(.6)",
            "0",
            "background_image",
        )
        return picture + div("main welcome", blocks.fill(parts, room, 3, blocks.FORMS))
    if is_phone:
        ends = {
            "": 5,
            _bottom_navigation(parts): 4,
            div(
                "inset",
                blocks.buttons(parts, width),
                label="button_bar",
                style="box-shadow:0 -1px 0 var(--line)",
            ): 0.8,
        }
        pieces.append(dice.weighted(ends))
        pieces.append(
            div("row round action", parts.icon("plus", "pencil"), label="button") * dice.chance(0.1)
        )
    return "".join(pieces) + (_overlay(parts, is_phone) if dice.chance(0.11) else "")


def _status_bar(parts: Parts) -> str:
    time = div("grow strong", f"{parts.dice.randint(1, 12)}:{parts.dice.randint(10, 59)}")
    marks = (parts.icon(name) for name in ("bell", "wifi", "battery"))
    return div("row status", time, *marks, label="status_bar", more="data-whole")


def _toolbar(parts: Parts, is_phone: bool) -> str:
    dice = parts.dice
    title = div(
        "grow heading" + " centred" * (is_phone and dice.chance(0.4)),
        parts.writer.words(1, 2),
        style="font-size:19px",
    )
    start = parts.icon("menu-2", "arrow-left", "chevron-left", "x") * dice.chance(
        0.75 if is_phone else 0.3
    )
    end = [parts.icon() for _ in range(dice.randint(0, 2))] + [parts.avatar(32)] * dice.chance(0.25)
    if not is_phone:
        links = [parts.text(1, 1) for _ in range(dice.randint(2, 5))]
        search = div("", parts.of("text_input", parts.writer.prompt()), style="width:220px")
        end = [*links, search * dice.chance(0.2), *end, parts.button() * dice.chance(0.5)]
    return div("row bar", start, title, *end, label="toolbar")


def _bottom_navigation(parts: Parts) -> str:
    is_captioned = parts.dice.chance(0.7)
    items = (
        div("stack tight centred", parts.icon(), parts.text(1, 1) * is_captioned)
        for _ in range(parts.dice.randint(3, 5))
    )
    return div("row bottom", *items, label="bottom_navigation")


def _overlay(parts: Parts, is_phone: bool) -> str:
    dice = parts.dice
    if is_phone and dice.chance(0.25):
        return div(
            "scrim",
            div("drawer", blocks.rows(parts, 300, dice.randint(5, 9), True), label="drawer"),
        )
    middle = dice.choice([blocks.fields, blocks.choices, lambda p, _: p.text(8, 22)])(parts, 300)
    inside = div("stack", parts.heading(20), middle, blocks.buttons(parts, 300))
    return div("scrim" + " sheet" * (is_phone and dice.chance(0.3)), parts.of("dialog", inside))
