"""Lines of writing that start with a mark: an icon of their own, or a bullet that is part of them.

Both are as small as a letter and nearly touch the words, as a checkbox does.
"""

from wirelift_training.sketches.lettering import write
from wirelift_training.sketches.pen import Area, Pen
from wirelift_training.sketches.pictures import icon
from wirelift_training.sketches.words import figure

# What stands before a place, a time or a count; None is any icon.
_USUAL_ICONS = {"pin": 3.0, "clock": 2, "avatar": 1, "heart": 1, "star": 1, "plus": 1, None: 12}
_LEAST_ICON = 10  # pixels


def leading_icon(pen: Pen, line: Area) -> Area:
    """Returns the rest of the line."""
    side = max(line.h * pen.dice.uniform(0.7, 1.1), _LEAST_ICON)
    icon(pen, line.square(side, 0), pen.dice.weighted(_USUAL_ICONS))
    start = max(pen.labels[-1].xyxy[2], line.x) + side * pen.dice.triangular(0, 0.6, 0.1)
    return Area.between(start, line.y, line.right, line.bottom)


def facts(pen: Pen, room: Area) -> float:
    """Such as an event's place and time, one under another or side by side."""
    dice, height = pen.dice, pen.em * pen.dice.uniform(0.7, 1.05)
    pitch = height * dice.uniform(1.2, 1.9)
    count = max(1, min(dice.randint(1, 4), int(room.h / pitch)))
    across = max(1, min(dice.choice([1, 1, 2, 3]), int(room.w / height / 5)))
    for index in range(count):
        for cell in Area(room.x, room.y + index * pitch, room.w, height).columns(across, height):
            phrase = figure(dice) if dice.chance(0.3) else ""
            write(pen, leading_icon(pen, cell), size=height / pen.em, phrase=phrase)
    return count * pitch


def bullets(pen: Pen, room: Area) -> float:
    dice, height = pen.dice, pen.em * pen.dice.uniform(0.75, 1.05)
    pitch, style = height * dice.uniform(1.3, 1.9), dice.choice(["dash", "dot", "number"])
    count = max(1, min(dice.randint(2, 4), int(room.h / pitch)))
    for index in range(count):
        line = Area(room.x, room.y + index * pitch, room.w, height)
        bullet = line.square(height * (0.25 if style == "dot" else 0.55), 0)
        if style == "dash":
            pen.within(bullet, (0, 0.5), (1, 0.5), shake=0.3)
        elif style == "dot":
            pen.oval(bullet, filled=True)
        else:
            bullet = write(pen, line._replace(w=max(height, 14)), None, phrase=f"{index + 1}.")
        start = bullet.right + height * dice.uniform(0.2, 0.7)
        words = write(pen, Area.between(start, line.y, line.right, line.bottom), None)
        pen.mark_exactly("text", bullet.union(words).inset(-1, -1))
    return count * pitch
