packages:
  - packages/*
  - worlds/*
  - bench
engineStrict: true
ignoredBuiltDependencies:
  - "@swc/core"
  - esbuild
  - protobufjs
