# The last stage: a short run on new data, which should disturb what is learned already very little.
_BASE_: mobilenet_fpn_neighbours.yaml
MODEL:
  BACKBONE: {FREEZE_AT: 3}
  ROI_HEADS: {BATCH_SIZE_PER_IMAGE: 144}
SOLVER:
  BASE_LR: 0.00015
  WARMUP_ITERS: 20
  IMS_PER_BATCH: 4
  MAX_ITER: 900
  FIXED_NORM_SHARE: 1.0
  COUNTS_PRIOR: false
