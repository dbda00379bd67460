"""Stage 3, the layout refiner (section 3.4): co-attention between meanings and boxes."""

import torch
from torch import Tensor, nn

from wirelift_training.layout.layers import BOX_FEATURES, LinkBias, describe_box, mlp, size_of
from wirelift_training.layout.settings import Settings


class Refiner(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.width // 2
        self.meaning = nn.Linear(settings.width, width)
        self.shape = mlp(3 * BOX_FEATURES, width, width)
        self.affinity = nn.Linear(width, width)
        self.bias = LinkBias(settings, 1)
        self.residual = mlp(4 * width, 2 * width, 4)

    def forward(
        self,
        aware: Tensor,
        xyxy: Tensor,
        parents: Tensor,
        precedes: Tensor,
        links: Tensor,
        is_node: Tensor,
    ) -> Tensor:
        """Return the (B, N, 4) boxes with their residuals added."""
        parent = xyxy.gather(1, parents[..., None].expand_as(xyxy))
        frames = (xyxy[:, :1], parent, _room(xyxy, parent, precedes))
        meanings, shapes = (
            self.meaning(aware),
            self.shape(torch.cat([describe_box(xyxy, f) for f in frames], -1)),
        )
        affinity = self.affinity(meanings) @ shapes.transpose(1, 2) * shapes.shape[-1] ** -0.5
        bias = self.bias(links, is_node[:, None])[:, 0]
        seen_shapes = (affinity + bias).softmax(-1) @ shapes
        seen_meanings = (affinity.transpose(1, 2) + bias).softmax(-1) @ meanings
        residual = self.residual(torch.cat([meanings, shapes, seen_shapes, seen_meanings], -1))
        size = size_of(xyxy) * (residual[..., 2:] / 8).clamp(-1, 1).exp()
        centre = (xyxy[..., :2] + xyxy[..., 2:]) / 2 + 8 * residual[..., :2]
        return torch.cat([centre - size / 2, centre + size / 2], -1)


def _room(xyxy: Tensor, parent: Tensor, precedes: Tensor) -> Tensor:
    """What its parent and all its relations leave to each node."""
    pairs = precedes.permute(0, 2, 3, 1)  # B, first, second, axis
    start = torch.where(pairs, xyxy[:, :, None, 2:], parent[:, None, :, :2]).amax(1)
    end = torch.where(pairs, xyxy[:, None, :, :2], parent[:, :, None, 2:]).amin(2)
    return torch.cat([start, end], -1)
