# From the weights of the network for pages, or from its own.
_BASE_: pages.yaml
INPUT: {PAGE_SHARE: 0.0}
SOLVER:
  BASE_LR: 0.0005
  MAX_ITER: 7300
