version: v2
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: services/studio/src/generated
    opt: [target=ts, json_types=true]
