_BASE_: r50_c4.yaml
MODEL:
  PRIOR: {ENABLED: true}
