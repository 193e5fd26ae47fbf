packages:
  - packages/*
  - test
  - bench
  - soak
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
catalog:
  better-sqlite3: ^12.6.2
  eventsource-parser: ^3.0.0
  execa: ^9.6.0
  tar: ^7.4.0
  ulid: ^3.0.2
  yaml: ^2.9.1
  zod: ^4.6.7
