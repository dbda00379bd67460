_BASE_: r50_fpn.yaml
MODEL:
  PRIOR: {ENABLED: true}
