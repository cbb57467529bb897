"""Confines a bot with the sandbox, cgroups and cores. docs/sandbox.md says what each is for."""
