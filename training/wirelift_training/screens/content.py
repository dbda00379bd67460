"""What fills a page: words in several scripts, icons, and pictures."""

import io
import json
from dataclasses import dataclass
from html import escape
from pathlib import Path

from PIL import Image

from wirelift.exports.spelling import data_url
from wirelift_training.data.coco import find_annotations, read_coco
from wirelift_training.dice import Dice
from wirelift_training.icons import icon_sets
from wirelift_training.sketches.words import ACTIONS, PROMPTS, any_word

# For each script, its letters, and whether it puts spaces between words.
SCRIPTS = {
    "cyrillic": ("абвгдеежзииклмнноопрсттуфхчшыья", " "),
    "greek": ("ααβγδεεζηθιικλμνοοπρστυφχω", " "),
    "japanese": (
        "のにはをたがでてとしれさアカウントメール設定検索写真新規登録保存今日人気商品",
        "",
    ),
    "arabic": ("ااببتجحددرسشصعفقكللممنهوي", " "),
}
_ICON_SETS = ("lucide", "mdi", "ic", "bi", "ion", "ph", "iconoir", "fa6-solid")
_SCREENS_CROPPED = 700


@dataclass(frozen=True)
class Stock:
    icons: dict[str, dict[str, list[str]]]  # by set, by Tabler's name: SVG markup
    photos: list[str]  # data URLs

    @classmethod
    def read(cls, icons: Path, data: Path) -> "Stock":
        photos = [data_url(jpeg, "image/jpeg") for jpeg in read_photos(data)]
        return cls({name: _icons(icons, name) for name in _ICON_SETS}, photos)

    @classmethod
    def blank(cls) -> "Stock":
        """For pages of which only the boxes are wanted."""
        icon = '<svg data-t="icon" viewBox="0 0 24 24"><g><path d="M2 2h20v20H2z"/></g></svg>'
        Image.new("L", (1, 1)).save(file := io.BytesIO(), "JPEG")
        return cls({"": {"": [icon]}}, [data_url(file.getvalue(), "image/jpeg")])


def _icons(folder: Path, icon_set: str) -> dict[str, list[str]]:
    stored = json.loads((folder / icon_set / "icons.json").read_bytes())
    wanted = {*icon_sets.SYNONYMS, "calendar", "lock", "wifi", "battery", "folder", "gift", "tag"}
    found: dict[str, list[str]] = {}
    for name, icon in icon_sets.named_icons(stored, icon_set, wanted):
        view = " ".join(str(icon.get(side, stored.get(side, 16))) for side in ("width", "height"))
        svg = f'<svg data-t="icon" viewBox="0 0 {view}"><g>{icon["body"]}</g></svg>'
        found.setdefault(name, []).append(svg)
    return found


def read_photos(data: Path) -> list[bytes]:
    """The colourful pictures in real screenshots of the train split, as JPEG."""
    photos = []
    records = read_coco(find_annotations(data / "screens/vins", "train"), {"Image": ["image"]})
    for record in [record for record in records if record.labels][:_SCREENS_CROPPED]:
        image = record.picture().pixels
        for label in record.labels[:4]:
            x0, y0, x1, y1 = (round(v * image.width / record.width) for v in label.xyxy)
            if min(x1 - x0, y1 - y0) >= 80 and (crop := image.crop((x0, y0, x1, y1))).entropy() > 8:
                crop.save(file := io.BytesIO(), "JPEG", quality=88)
                photos.append(file.getvalue())
    return photos


class Writer:
    def __init__(self, dice: Dice, script: str) -> None:
        self._dice, self._script = dice, script

    def words(self, least: int, most: int) -> str:
        dice, count = self._dice, self._dice.randint(least, most)
        if self._script not in SCRIPTS:
            return escape(" ".join(any_word(dice) for _ in range(count)).capitalize())
        letters, space = SCRIPTS[self._script]
        lengths = [dice.randint(2, 8 if space else 4) for _ in range(count)]
        return space.join("".join(dice.choices(letters, k=k)) for k in lengths).capitalize()

    def action(self) -> str:
        return self._phrase(ACTIONS)

    def prompt(self) -> str:
        return self._phrase(PROMPTS)

    def _phrase(self, phrases: tuple[str, ...]) -> str:
        is_latin = self._script not in SCRIPTS
        return self._dice.choice(phrases).capitalize() if is_latin else self.words(1, 2)
