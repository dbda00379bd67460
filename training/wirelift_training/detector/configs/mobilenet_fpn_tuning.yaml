# The last stage: only the heads learn, from cached features.
_BASE_: mobilenet_fpn_neighbours.yaml
MODEL:
  ROI_HEADS: {BATCH_SIZE_PER_IMAGE: 160, POSITIVE_FRACTION: 0.4}
SOLVER:
  BASE_LR: 0.0003
  WARMUP_ITERS: 20
  IMS_PER_BATCH: 4
  MAX_ITER: 900
  CACHED_BATCHES: 280
