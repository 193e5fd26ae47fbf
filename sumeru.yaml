# Every key is described in docs/configuration.md.
name: sumeru@local

gateways:
  # Needs no agent and no key.
  demo:
    adapter: demo

  # A gateway whose program is not installed is listed as unavailable, and the others work.
  claude-code:
    adapter: claude-code

  hermes:
    adapter: hermes
