"""An example as detectron2 takes it, with what its set does and doesn't say about each region."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from detectron2.structures import Boxes, Instances
from torch import Tensor

from wirelift.components.vocabulary import KINDS
from wirelift_training.data.examples import Example

_CAPTIONS = frozenset({"text", "icon"})


@dataclass(frozen=True)
class Page:
    """Facts about a whole image. Masks are over the classes, with background last."""

    kind: Tensor  # index into KINDS
    unmarked: Tensor  # what a region that matches no box may be
    overlooked: Tensor  # the same, far from any box or inside an opaque one
    complete: bool  # whether everything of the labelled types is marked


def model_input(example: Example, types: Sequence[str]) -> dict[str, Any]:
    def mask(names: Collection[str], background: bool = False) -> list[bool]:
        return [name in names for name in types] + [background]

    labels, coverage = example.labels, example.coverage
    truth = Instances(example.image.size[::-1])
    truth.gt_boxes = Boxes(torch.tensor([label.xyxy for label in labels]))
    truth.gt_classes = torch.tensor(
        [types.index(label.types[0]) for label in labels], dtype=torch.long
    )
    allowed = torch.tensor([mask(label.types) for label in labels], dtype=torch.bool)
    truth.gt_allowed = allowed.view(-1, len(types) + 1)
    truth.gt_opaque = torch.tensor([label.opaque for label in labels], dtype=torch.bool)
    page = Page(
        kind=torch.tensor(KINDS.index(example.kind)),
        unmarked=torch.tensor(mask(coverage.unlabelled, True)),
        overlooked=torch.tensor(mask(coverage.unlabelled | coverage.incomplete | _CAPTIONS, True)),
        complete=not coverage.incomplete,
    )
    pixels = torch.from_numpy(np.array(example.image)).permute(2, 0, 1)
    return {"image": pixels, "instances": truth, "page": page}


def pick(eligible: Tensor, most: int) -> Tensor:
    """Indices of up to `most` of the true entries, at random."""
    indices = eligible.nonzero()[:, 0]
    return indices[torch.randperm(len(indices), device=indices.device)[:most]]
