"""Vary a batch's pens, paper, light and camera, on the device that trains."""

import torch
from torch import Tensor
from torch.nn import functional


def varied(images: Tensor) -> Tensor:
    """(N, RGB, height, width), from 0 to 1."""
    count, _, height, width = images.shape

    def uniform(low: float, high: float, channels: int = 1) -> Tensor:
        return images.new_empty(count, channels, 1, 1).uniform_(low, high)

    def sometimes(chance: float) -> Tensor:
        return (uniform(0, 1) < chance).to(images)

    def clouds(cells: int) -> Tensor:
        coarse = images.new_empty(count, 1, cells, cells).uniform_()
        return functional.interpolate(coarse, (height, width), mode="bilinear")

    thicker = -functional.max_pool2d(-images, 3, 1, 1)
    x = images.lerp(thicker, sometimes(0.2) * uniform(0.3, 1))
    paper = functional.max_pool2d(functional.avg_pool2d(x, 8), 3, 1, 1)
    paper = functional.interpolate(paper, (height, width), mode="bilinear")
    # Ink fainter or firmer, and in another colour.
    firmness = 1 + sometimes(0.6) * uniform(-0.6, 0.7) * (0.5 + clouds(6) / 2)
    x = (paper + (x - paper) * firmness * (1 - sometimes(0.25) * uniform(0, 0.6, 3))).clamp(0, 1)

    down, across = (torch.arange(side, device=x.device) for side in (height, width))
    pitch, slant, thickness = uniform(12, 70), uniform(-0.03, 0.03), uniform(0.8, 2.2)
    rows = (down[:, None] + across * slant + uniform(0, 70)) % pitch < thickness
    columns = (across - down[:, None] * slant + uniform(0, 70)) % pitch < thickness
    ruling = torch.maximum(rows.to(x), columns * sometimes(0.4))
    x = x * (1 - ruling * sometimes(0.15) * uniform(0.05, 0.3) * uniform(0.5, 1, 3))

    blurred = functional.avg_pool2d(x, 3, 1, 1, count_include_pad=False)
    x = x.lerp(blurred, sometimes(0.4) * uniform(-0.8, 1))
    x = x.lerp(x.mean(1, keepdim=True), sometimes(0.15)).lerp(x.flip(1), sometimes(0.15))
    x = (
        x
        * (1 - sometimes(0.5) * uniform(0, 0.5) * clouds(4))
        * (1 + sometimes(0.6) * uniform(-0.1, 0.1, 3))
    )
    x = x.clamp(1e-3, 1) ** (1 + sometimes(0.5) * uniform(-0.4, 0.6)) * (
        1 + sometimes(0.6) * uniform(-0.35, 0.35)
    )
    x = x + torch.randn_like(x[:, :1]) * sometimes(0.3) * uniform(0, 0.03)
    return x.lerp(1 - x, sometimes(0.03)).clamp(0, 1)
