# What ships: the last stage, from the one before's weights. It wants a GPU.
_BASE_: mobilenet_fpn_neighbours.yaml
MODEL:
  BACKBONE: {FREEZE_AT: 0, EXTRA_BLOCKS: [1, 3, 3, 2]}
  RPN: {PRE_NMS_TOPK_TRAIN: 500, POST_NMS_TOPK_TRAIN: 500}
  ROI_HEADS: {BATCH_SIZE_PER_IMAGE: 256}
SOLVER:
  BASE_LR: 0.0012
  NEW_LAYER_LR_FACTOR: 1.5
  WARMUP_ITERS: 150
  IMS_PER_BATCH: 32
  MAX_ITER: 15000
