"""Elements with every kind of stack and size."""

from wirelift.core import design as d

STYLES = {"body": d.TextStyle(10, 14)}


def random_element(dice, ids, depth):
    def sizing(most):
        size = dice.randrange(10, most)
        return dice.choice(
            [
                d.hug(),
                d.hug(),
                d.hug(least=size),
                d.fixed(size),
                d.fill(),
                d.fill(dice.randint(1, 4)),
                d.fill(least=size),
                d.fill(most=size),
            ]
        )

    def edges():
        return d.Edges(*(dice.choice([0, 0, 4, 9]) for _ in range(4)))

    own = {
        "width": sizing(120),
        "height": dice.choice([d.hug(), d.hug(40), d.fill()]),
        "margin": edges(),
    }
    if not depth or dice.random() < 0.25:
        if dice.random() < 0.5:
            return d.Element(
                f"e{next(ids)}", "image", **own | {"height": d.fixed(dice.randrange(5, 60))}
            )
        words = " ".join("n" * dice.randint(1, 7) for _ in range(dice.randint(1, 8)))
        return d.Element(f"e{next(ids)}", "text", text=words, text_style="body", **own)
    direction = dice.choice([d.COLUMN, d.COLUMN, d.ROW, d.ROW, d.GRID])
    stack = d.Stack(
        direction, dice.choice([0, 8]), dice.choice([0, 6]), edges(),
        dice.choice((*d.PLACES, d.BETWEEN)) * (direction != d.GRID), dice.choice(d.PLACES),
        direction == d.ROW and dice.random() < 0.4, dice.randint(1, 3), dice.choice([0, 70]),
    )  # fmt: skip
    own |= {"width": d.fill(least=60)} if direction == d.GRID else {}
    children = tuple(random_element(dice, ids, depth - 1) for _ in range(dice.randint(1, 4)))
    return d.Element(f"e{next(ids)}", d.GROUP, stack=stack, children=children, **own)
