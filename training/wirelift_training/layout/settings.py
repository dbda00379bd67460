"""The layout model's size, its losses' weights, and how it is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    width: int = 96
    heads: int = 4
    encoder_layers: int = 3
    decoder_layers: int = 2
    gaussians: int = 5

    # Each departure from the paper can be undone: triples=true links=false anchors=false.
    triples: bool = False  # the paper's sequence, four tokens for each relation
    links: bool = True  # bias attention by how two tokens are related
    anchors: bool = True  # means are offsets from related boxes, not bare coordinates

    semantic_weight: float = 0.1
    regression_weight: float = 2.0
    order_weight: float = 2.0
    mixture_weight: float = 1.0
    kl_weight: float = 0.01
    relation_weight: float = 1.0
    refinement_weight: float = 1.0
    overlap_weight: float = 0.6

    steps: int = 11000
    predictor_share: float = 0.22  # of the steps: the predictor trains alone, to find the order
    batch: int = 24
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    seed: int = 0
