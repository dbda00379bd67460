# From the weights of the network for pages, or from its own.
_BASE_: pages.yaml
# A long run would learn the real screens by heart, so most views are synthetic.
INPUT: {PAGE_SHARE: 0.0, SYNTHETIC_SHARE: 0.55}
MODEL:
  FPN: {FINE_DILATIONS: [1, 2, 4]}
SOLVER:
  BASE_LR: 0.0004
  NEW_LAYER_LR_FACTOR: 3.0
  MAX_ITER: 12000
