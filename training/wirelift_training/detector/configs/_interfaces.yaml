# What every Faster R-CNN here shares. detectron2's own anchors and limits suit photographs:
# an interface has long thin boxes, and hundreds of them.
VERSION: 2
MODEL:
  META_ARCHITECTURE: LayoutRCNN
  PROPOSAL_GENERATOR: {NAME: PartialLabelRPN}
  ANCHOR_GENERATOR:
    ASPECT_RATIOS: [[0.06, 0.15, 0.4, 1.0, 2.0]]
  ROI_HEADS: {NAME: PriorROIHeads, POSITIVE_FRACTION: 0.45}
  ROI_BOX_HEAD: {NAME: FastRCNNConvFCHead, NUM_FC: 2, POOLER_RESOLUTION: 7, CLS_AGNOSTIC_BBOX_REG: true}
TEST: {DETECTIONS_PER_IMAGE: 300}
