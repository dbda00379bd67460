# The second stage, from the first's weights.
_BASE_: mobilenet_fpn.yaml
MODEL:
  BACKBONE: {FREEZE_AT: 2}
  FPN: {STRIP_CONTEXT: true}
  ROI_HEADS: {SURROUNDINGS: true}
  PRIOR: {ENABLED: true}
SOLVER:
  BASE_LR: 0.0004
  NEW_LAYER_LR_FACTOR: 1.5
  WARMUP_ITERS: 60
  MAX_ITER: 4300
