"""Kratos' own buckling analysis, which cannot start in version 10.4.4 without this mend."""

from KratosMultiphysics.StructuralMechanicsApplication import (
    structural_mechanics_prebuckling_analysis as stock,
)


class BucklingAnalysis(stock.StructuralMechanicsPrebucklingAnalysis):
    def _CreateSolver(self):
        solver = super()._CreateSolver()
        # The solver reads this retired setting, yet removes it from any file that gives it.
        solver.settings["builder_and_solver_settings"].AddBool("use_block_builder", False)
        return solver
