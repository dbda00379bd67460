# The third stage, from the second's weights.
_BASE_: mobilenet_fpn_prior.yaml
MODEL:
  ROI_HEADS: {NEIGHBOURS: true}
  # Pooling is a third of the time of detection with two samples a cell, and one does as well.
  ROI_BOX_HEAD: {POOLER_SAMPLING_RATIO: 1}
SOLVER:
  BASE_LR: 0.0002
  NEW_LAYER_LR_FACTOR: 8.0
  WARMUP_ITERS: 30
  MAX_ITER: 1200
