"""What holds a bot in: the sandbox, cgroups and cores. docs/sandbox.md says what each is for."""
