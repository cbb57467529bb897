"""Lets a build that has no network of its own reach the package registries, and nothing else."""
