"""Faster R-CNN that knows each image's kind, and how completely it is labelled."""

from typing import Any

import torch
from detectron2.modeling import META_ARCH_REGISTRY, GeneralizedRCNN
from detectron2.modeling.postprocessing import detector_postprocess
from detectron2.modeling.roi_heads.fast_rcnn import fast_rcnn_inference_single_image
from detectron2.structures import ImageList, Instances
from torch import Tensor

# Regions take half the time, and a phone needs far fewer than a desktop page.
_PIXELS_PER_REGION, _LEAST_REGIONS = 1000, 64


@META_ARCH_REGISTRY.register()
class LayoutRCNN(GeneralizedRCNN):
    def forward(
        self, inputs: list[dict[str, Any]]
    ) -> dict[str, Tensor] | list[dict[str, Instances]]:
        """detectron2's contract, on the dictionaries that `targets.model_input` makes."""
        images = self.preprocess_image(inputs)
        features = self.backbone(images.tensor.contiguous(memory_format=torch.channels_last))
        pages = [item["page"] for item in inputs]
        if self.training:
            truths = [item["instances"].to(self.device) for item in inputs]
            proposals, losses = self.proposal_generator.learn(features, truths, pages)
            return dict(losses | self.roi_heads.learn(features, proposals, truths, pages))

        head, results = self.roi_heads.box_predictor, []
        found = self.score_regions(images, features, [page.kind for page in pages])
        for (boxes, scores), size, item in zip(found, images.image_sizes, inputs, strict=True):
            kept, _ = fast_rcnn_inference_single_image(
                boxes,
                scores,
                size,
                head.test_score_thresh,
                head.test_nms_thresh,
                head.test_topk_per_image,
            )
            height, width = item.get("height", size[0]), item.get("width", size[1])
            results.append({"instances": detector_postprocess(kept, height, width)})
        return results

    def score_regions(
        self, images: ImageList, features: dict[str, Tensor], kinds: list[Tensor]
    ) -> list[tuple[Tensor, Tensor]]:
        """For each image, (R, 4) boxes and (R, C + 1) probabilities, before any suppression."""
        proposals, _ = self.proposal_generator(images, features)
        sizes = [torch.as_tensor(size) for size in images.image_sizes]
        boxes = [
            proposal.proposal_boxes.tensor[
                : size[0] * size[1] // _PIXELS_PER_REGION + _LEAST_REGIONS
            ]
            for proposal, size in zip(proposals, sizes, strict=True)
        ]
        final = [heads[-1] for heads in self.roi_heads.predict(features, boxes, sizes, kinds)]
        move = self.roi_heads.box_predictor.box2box_transform.apply_deltas
        return [(move(p.deltas, b), p.logits.softmax(1)) for p, b in zip(final, boxes, strict=True)]
