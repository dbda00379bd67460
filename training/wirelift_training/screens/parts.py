"""One page's components, written as its library writes them."""

from typing import Any

from wirelift_training.dice import Dice
from wirelift_training.screens.content import Stock, Writer


def div(classes: str, *inside: str, style: str = "", label: str = "", more: str = "") -> str:
    named = " ".join(f"w-{name}" for name in classes.split())
    labelled = f'data-t="{label}"' if label else ""
    return f'<div class="{named}" style="{style}" {labelled} {more}>{"".join(inside)}</div>'


class Parts:
    def __init__(self, kit: dict[str, Any], stock: Stock, dice: Dice, script: str) -> None:
        self.dice, self.writer, self._stock = dice, Writer(dice, script), stock
        self._templates = {k: dice.choice(v) for k, v in kit.items() if isinstance(v, list)}
        self._icons = dice.choice(list(stock.icons.values()))

    def of(self, name: str, *values: object) -> str:
        return str(self._templates[name].format(*values))

    def text(self, least: int, most: int, classes: str = "") -> str:
        return div(classes, self.writer.words(least, most))

    def heading(self, size: float) -> str:
        words = self.writer.words(1, 4)
        return div("heading", words, style=f"font-size:{size:.0f}px", more='data-as="heading"')

    def link(self) -> str:
        return div("link", self.writer.words(1, 3), more='data-as="link"')

    def icon(self, *names: str) -> str:
        known = [name for name in names if name in self._icons] or list(self._icons)
        return self.dice.choice(self._icons[self.dice.choice(known)])

    def picture(self, size: str, radius: str = "var(--radius)", label: str = "image") -> str:
        source, labelled = self.dice.choice(self._stock.photos), label and f'data-t="{label}"'
        return f'<img {labelled} src="{source}" style="{size};border-radius:{radius}">'

    def avatar(self, side: int) -> str:
        return self.picture(f"width:{side}px;height:{side}px", "50%")

    def button(self, is_quiet: bool = False) -> str:
        caption = f"<span>{self.writer.action()}</span>"
        if self.dice.chance(0.15):
            caption = div("row centred", self.icon(), caption, style="--icon:18px;gap:8px")
        return self.of("quiet_button" if is_quiet else "button", caption)

    def is_on(self) -> str:
        return self.dice.choice(["checked", ""])

    def slider(self) -> str:
        at = self.dice.randint(8, 92)
        own = div("track", style=f"--at:{at}%", label="slider")
        return own if self.dice.chance(0.4) else self.of("slider", at)

    def stepper(self) -> str:
        inside = (self.icon("minus"), f"<b>{self.dice.randint(1, 12)}</b>", self.icon("plus"))
        return div("row stepper", *inside, label="stepper")

    def rating(self) -> str:
        style = f"--icon:{self.dice.randint(14, 26)}px;gap:2px;color:#f5a623"
        stars = self.icon("star") * 5
        return div("row", stars, style=style, label="rating", more="data-fit data-whole")

    def pager(self) -> str:
        dots = "<i></i>" * self.dice.randint(3, 6)
        return div(
            "row dots centred", dots, style="gap:8px", label="pager_indicator", more="data-fit"
        )

    def tabs(self) -> str:
        count = self.dice.randint(2, 4)
        active = self.dice.randrange(count)
        tabs = (
            self.of("tab", self.writer.words(1, 1), "active" * (k == active)) for k in range(count)
        )
        return self.of("tab_bar", "".join(tabs))

    def street_map(self, height: int) -> str:
        dice = self.dice
        roads = "".join(
            f"repeating-linear-gradient({dice.randint(0, 180)}deg,"
            f"#0000 0 {gap}px,{color} 0 {gap + width}px),"
            for color, width in (
                ("#fbd98a", 5),
                ("#fff", 4),
                ("#fff", 3),
                ("#fff", 2),
                ("#b5dfb0", 30),
            )
            for gap in [dice.randint(30, 70) * (4 if color != "#fff" else 1)]
        )
        style = f"height:{height}px;background:{roads}#e8e6e1;color:#d33;--icon:32px"
        return div("row centred", self.icon("map-pin"), style=style, label="map")

    def video(self, height: int) -> str:
        still = self.picture(f"width:100%;height:{height}px;filter:brightness(.7)", label="")
        play = div("row", self.icon("player-play"), style="--icon:52px")
        return div("over", still, play, label="video", more="data-whole")
