# The third stage, from the second's weights. The network is the one that ships.
_BASE_: mobilenet_fpn_prior.yaml
MODEL:
  ROI_HEADS: {NEIGHBOURS: true}
  # Pooling is a third of the time of detection with two samples a cell, and one does as well.
  ROI_BOX_HEAD: {POOLER_SAMPLING_RATIO: 1}
SOLVER:
  BASE_LR: 0.0004
  WARMUP_ITERS: 30
  IMS_PER_BATCH: 8
  MAX_ITER: 5000
