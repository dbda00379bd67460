# From the component detector's weights, or from its own.
_BASE_: ../../detector/configs/mobilenet_fpn_neighbours.yaml
MODEL:
  META_ARCHITECTURE: SketchRCNN
SOLVER:
  BASE_LR: 0.0003
  NEW_LAYER_LR_FACTOR: 6.0
  IMS_PER_BATCH: 4
  MAX_ITER: 2550
