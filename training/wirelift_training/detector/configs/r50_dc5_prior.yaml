_BASE_: r50_dc5.yaml
MODEL:
  PRIOR: {ENABLED: true}
