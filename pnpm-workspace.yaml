packages:
  - packages/*
  - worlds/*
engineStrict: true
ignoredBuiltDependencies:
  - esbuild
