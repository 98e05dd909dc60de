"""The only code that imports Kratos. The service starts it; see docs/architecture.md."""
