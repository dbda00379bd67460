# The paper's backbone and optimiser (section 4.3.2); the steps are 21 passes over RICO.
_BASE_: _interfaces.yaml
INPUT: {FORMAT: RGB}
MODEL:
  PIXEL_MEAN: [123.675, 116.28, 103.53]
  PIXEL_STD: [58.395, 57.12, 57.375]
  RESNETS: {DEPTH: 50, STRIDE_IN_1X1: false}
  ROI_HEADS: {BATCH_SIZE_PER_IMAGE: 256}
SOLVER: {BASE_LR: 0.02, IMS_PER_BATCH: 9, MAX_ITER: 124000}
