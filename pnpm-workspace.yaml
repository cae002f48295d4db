packages:
  - packages/*
  - worlds/*
  - bench
engineStrict: true
ignoredBuiltDependencies:
  - esbuild
