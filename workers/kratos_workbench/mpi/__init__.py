"""Runs one job on several MPI ranks."""
