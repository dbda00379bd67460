# detectron2's own RetinaNet. It takes each coarse label's likeliest type, and trusts all background.
_BASE_: _resnet50.yaml
MODEL:
  META_ARCHITECTURE: RetinaNet
  BACKBONE: {NAME: build_retinanet_resnet_fpn_backbone}
  RESNETS: {OUT_FEATURES: [res3, res4, res5]}
  FPN: {IN_FEATURES: [res3, res4, res5]}
  ANCHOR_GENERATOR: {SIZES: [[20, 32], [45, 64], [90, 128], [180, 256], [360, 512]]}
SOLVER: {BASE_LR: 0.01}
