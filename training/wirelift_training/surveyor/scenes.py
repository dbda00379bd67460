"""Glimpses of every shape of image that people parse, made from the detector's data."""

import math

import numpy as np
from PIL import Image, ImageOps

from wirelift.components.vocabulary import SKETCH
from wirelift.detection.sizing import PHONE_WIDTH, Pixels
from wirelift.detection.surveyor import glimpse
from wirelift_training.data.augmentation import recolour
from wirelift_training.data.examples import Example
from wirelift_training.data.mixture import Mixture
from wirelift_training.dice import Dice

_DESKTOP_WIDTH = 700  # from here up


def draw_scene(mixture: Mixture, dice: Dice) -> tuple[Pixels, bool, float]:
    """Return a glimpse, whether it is of a sketch, and log(working width / a phone's)."""
    source = dice.choices(mixture.sources, mixture.shares)[0]
    example = source.draw(dice)
    image = example.image
    if example.kind == SKETCH:
        if dice.chance(0.15):  # as a drawing app or a scanner would give it
            image = ImageOps.autocontrast(image, cutoff=(1, 55), preserve_tone=True)
        image = _crop(image, dice, dice.uniform(0.7, 1), dice.uniform(0.7, 1))
    elif image.width * example.scale >= _DESKTOP_WIDTH:
        image = _desktop(example, source.draw(dice), dice)
    elif dice.chance(0.15):
        image = _crop(image, dice, 1, dice.uniform(0.25, 0.7))
    elif dice.chance(0.08):  # a phone on its side, or a tablet
        image = _beside(image, source.draw(dice).image)
        image = _crop(image, dice, 1, dice.uniform(0.4, 1))
    pixels = recolour(
        Image.fromarray(glimpse(image, dice.choice([0, dice.random(), 1]))), dice, example.kind
    )
    return (
        np.array(pixels),
        example.kind == SKETCH,
        math.log(image.width * example.scale / PHONE_WIDTH),
    )


def _desktop(example: Example, other: Example, dice: Dice) -> Image.Image:
    """The data has one size of window, so narrow it, or widen it with margins or a second page."""
    image = example.image
    change = dice.weighted({"none": 3, "narrow": 2, "margins": 2, "beside": 2})
    if change == "narrow":
        return _crop(image, dice, dice.uniform(0.6, 0.95), 1)
    if change == "margins":
        margin = round(image.width * dice.uniform(0.05, 0.45))
        return Image.fromarray(
            np.pad(np.asarray(image), ((0, 0), (margin, margin), (0, 0)), "edge")
        )
    if change == "beside":
        return _crop(_beside(image, other.image), dice, dice.uniform(0.6, 1), 1)
    return image


def _beside(left: Image.Image, right: Image.Image) -> Image.Image:
    return Image.fromarray(np.hstack([np.asarray(left), np.asarray(right.resize(left.size))]))


def _crop(image: Image.Image, dice: Dice, wide: float, high: float) -> Image.Image:
    x, y = dice.uniform(0, 1 - wide) * image.width, dice.uniform(0, 1 - high) * image.height
    return image.crop((x, y, x + wide * image.width, y + high * image.height))
