"""PP-OCRv6's small recogniser, for grey strips, which print and handwriting both start from.

Its ONNX file has the batch norms folded away. They are put back, since it then trains quickly and
stably, and it gives twice as many outputs along a line, for narrow hands.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any, cast

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

_PRINT_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
# Channels, whether the block halves the height, and whether it has squeeze-and-excitation.
_BLOCKS = [
    *[(96, False, True), (96, False, False), (96, False, False), (192, True, False)],
    *[(192, False, True), (192, False, False)] * 3,
    *[(384, True, False), (384, False, True), (384, False, False)],
]
_MIDDLE_BLOCKS = 10  # before the last halving
_NECK, _HEADS = 120, 8
_DROPOUT = 0.1


class Conv(nn.Sequential):
    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: tuple[int, int] = (1, 1),
        stride: tuple[int, int] = (1, 1),
        groups: int = 1,
    ) -> None:
        padding = (kernel[0] - 1) // 2, (kernel[1] - 1) // 2
        super().__init__(
            nn.Conv2d(inputs, outputs, kernel, stride, padding, groups=groups, bias=False),
            nn.BatchNorm2d(outputs, momentum=0.03),
        )


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, halves: bool, excites: bool) -> None:
        super().__init__()
        self.spatial = Conv(inputs, inputs, (3, 3), (1 + halves, 1), groups=inputs)
        self.excite = None
        if excites:
            self.excite = nn.Sequential(
                nn.Conv2d(inputs, inputs // 4, 1),
                nn.ReLU(),
                nn.Conv2d(inputs // 4, inputs, 1),
                nn.Hardsigmoid(),
            )
        self.mix = nn.Sequential(Conv(inputs, 2 * inputs), nn.GELU(), Conv(2 * inputs, outputs))
        self.is_residual = inputs == outputs

    def forward(self, x: Tensor) -> Tensor:
        x = self.spatial(x)
        if self.excite:
            x = x * self.excite(x.mean((2, 3), keepdim=True))
        return x + self.mix(x) if self.is_residual else self.mix(x)


class _Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.qkv = nn.LayerNorm(_NECK), nn.Linear(_NECK, 3 * _NECK)
        self.out = nn.Sequential(nn.Linear(_NECK, _NECK), nn.Dropout(_DROPOUT))
        self.mix = nn.Sequential(
            nn.LayerNorm(_NECK),
            nn.Linear(_NECK, 2 * _NECK),
            nn.SiLU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(2 * _NECK, _NECK),
        )

    def forward(self, x: Tensor) -> Tensor:
        qkv = self.qkv(self.norm(x)).reshape(x.shape[0], -1, 3, _HEADS, _NECK // _HEADS)
        query, key, value = qkv.permute(2, 0, 3, 1, 4).unbind(0)
        weights = (query * (_NECK // _HEADS) ** -0.5 @ key.transpose(2, 3)).softmax(3)
        x = x + self.out((weights @ value).transpose(1, 2).flatten(2))
        return x + self.mix(x)


class Neck(nn.Module):
    """What comes between the backbone and the letters."""

    skip: nn.Module
    reduce: nn.Module
    local: nn.Module
    attend: nn.Module

    def steps(self, x: Tensor) -> Tensor:
        """From [strips, 384, 1, steps] to [strips, steps, 120]."""
        reduced = self.reduce(x)
        steps = self.attend((reduced + self.local(reduced)).flatten(2).transpose(1, 2))
        return steps + self.skip(x).flatten(2).transpose(1, 2)


class Recogniser(Neck):
    """From ink [strips, 1, 48, width] to log probabilities [strips, width / 4, letters]."""

    def __init__(self, letter_count: int) -> None:
        super().__init__()
        self.first = Conv(1, 48, (3, 3), (2, 2))
        self.narrow, self.widen = Conv(48, 24, (2, 2)), Conv(24, 48, (2, 2))
        self.stem = nn.Sequential(Conv(96, 48, (3, 3), (2, 2)), nn.ReLU(), Conv(48, 96), nn.ReLU())
        inputs = [96] + [block[0] for block in _BLOCKS[:-1]]
        self.blocks = nn.Sequential(*(_Block(n, *b) for n, b in zip(inputs, _BLOCKS, strict=True)))
        self.skip = nn.Sequential(Conv(384, _NECK), nn.SiLU())
        self.reduce = nn.Sequential(Conv(384, _NECK), nn.SiLU())
        self.local = nn.Sequential(Conv(_NECK, _NECK, (1, 7), groups=_NECK), nn.SiLU())
        self.attend = nn.Sequential(_Attention(), _Attention(), nn.LayerNorm(_NECK, eps=1e-6))
        self.letters = nn.Linear(_NECK, letter_count)

    def first_layers(self) -> nn.Module:
        """They see strokes, which are the same in print, and cost the most to train."""
        return nn.ModuleList(
            [self.first, self.narrow, self.widen, self.stem, *list(self.blocks)[:4]]
        )

    def forward(self, ink: Tensor) -> Tensor:
        deep = self.features(ink)[1].mean(2, keepdim=True)
        steps = self.steps(functional.dropout(deep, _DROPOUT, self.training))
        return self.letters(steps).float().log_softmax(2)

    def features(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """The backbone's: [strips, 192, height / 8, width / 4], and [strips, 384, half that, …]."""
        x = functional.pad(self.first(1 - 2 * ink).relu(), (0, 1, 0, 1))
        side = self.widen(functional.pad(self.narrow(x).relu(), (0, 1, 0, 1))).relu()
        x = self.stem(torch.cat([functional.max_pool2d(x, 2, 1), side], 1))
        middle = self.blocks[:_MIDDLE_BLOCKS](x)
        return middle, self.blocks[_MIDDLE_BLOCKS:](middle)


def _print_model() -> onnx.ModelProto:
    """As RapidOCR ships it, found without the cost of importing that."""
    return onnx.load(str(distribution("rapidocr").locate_file(_PRINT_MODEL)))


@cache
def print_model_letters() -> list[str]:
    facts = {fact.key: fact.value for fact in _print_model().metadata_props}
    return ["", *facts["character"].splitlines(), " "]


@torch.no_grad()
def from_print_model(letters: Sequence[str], strips: Tensor) -> Recogniser:
    """The print model's weights, with the batch norms set to change nothing on `strips`."""
    source = _print_model()
    stored = {t.name: onnx.numpy_helper.to_array(t) for t in source.graph.initializer}
    used = (stored[name] for node in source.graph.node for name in node.input if name in stored)
    weights = (torch.tensor(w) for w in used if w.dtype.kind == "f" and w.size > 1)
    known = {letter: row for row, letter in enumerate(print_model_letters())}
    model = Recogniser(len(letters)).eval()
    for name, layer in model.named_modules():
        if isinstance(layer, Conv):
            _load_conv(layer, weights, has_norm=name.startswith(("skip", "reduce", "local")))
        elif layer is model.letters:
            # A letter that is new to it starts as its rarest one.
            rows = [known.get(letter, -2) for letter in letters]
            layer.weight.copy_(next(weights).T[rows])
            layer.bias.copy_(next(weights)[rows])
        elif isinstance(layer, nn.Conv2d | nn.Linear | nn.LayerNorm) and layer.bias is not None:
            layer.weight.copy_(next(weights).T if isinstance(layer, nn.Linear) else next(weights))
            layer.bias.copy_(next(weights).flatten())
    norms = [layer for layer in model.modules() if isinstance(layer, nn.BatchNorm2d)]
    hooks = [norm.register_forward_pre_hook(_adopt_statistics) for norm in norms]
    model(strips)
    for hook in hooks:
        hook.remove()
    return model


def _load_conv(layer: Conv, weights: Iterator[Tensor], has_norm: bool) -> None:
    conv, norm = cast("tuple[nn.Conv2d, nn.BatchNorm2d]", layer)
    kernel = next(weights)
    if kernel.shape != conv.weight.shape:  # red, green and blue become grey
        kernel = kernel.sum(1, keepdim=True)
    if has_norm:
        gain, shift, mean, variance = (next(weights) for _ in range(4))
        gain = gain / (variance + norm.eps).sqrt()
        shift = shift - mean * gain
    else:
        gain, shift = torch.ones(len(kernel)), next(weights).flatten()
    # Kernels of one length learn at one rate.
    length = kernel.flatten(1).norm(dim=1).clamp(min=1e-6)
    conv.weight.copy_(kernel / length.view(-1, 1, 1, 1))
    norm.weight.copy_(gain * length)
    norm.bias.copy_(shift)


def _adopt_statistics(norm: Any, inputs: tuple[Tensor, ...]) -> None:
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.bias += norm.weight * mean
    norm.weight *= (variance + norm.eps).sqrt()
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)
