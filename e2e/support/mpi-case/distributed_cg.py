"""A linear static solver for MPI that needs no Trilinos: conjugate gradients, element by element."""

import KratosMultiphysics as Kratos
import numpy as np
from KratosMultiphysics.mpi.distributed_import_model_part_utility import (
    DistributedImportModelPartUtility,
)
from KratosMultiphysics.StructuralMechanicsApplication.structural_mechanics_static_solver import (
    StaticMechanicalSolver,
)

AXES = "XYZ"


def CreateSolver(model, settings):
    return DistributedStaticSolver(model, settings)


class DistributedStaticSolver(StaticMechanicalSolver):
    def AddVariables(self):
        super().AddVariables()
        self.main_model_part.AddNodalSolutionStepVariable(Kratos.PARTITION_INDEX)

    def ImportModelPart(self):
        self.importer = DistributedImportModelPartUtility(self.main_model_part, self.settings)
        self.importer.ImportModelPart()

    def PrepareModelPart(self):
        super().PrepareModelPart()
        self.importer.CreateCommunicators()

    def Initialize(self):
        part = self.main_model_part
        self.communicator = part.GetCommunicator()
        self.entities = [*part.Elements, *part.Conditions]
        for entity in self.entities:
            entity.Initialize(part.ProcessInfo)
        variables = [getattr(Kratos, f"DISPLACEMENT_{axis}") for axis in AXES]
        self.dofs = [node.GetDof(variable) for node in part.Nodes for variable in variables]
        for number, dof in enumerate(self.dofs):
            dof.EquationId = number
        owners = [node.GetSolutionStepValue(Kratos.PARTITION_INDEX) for node in part.Nodes]
        self.is_owned = np.repeat(np.array(owners) == self.communicator.MyPID(), 3)

    def InitializeSolutionStep(self):
        pass

    def Predict(self):
        pass

    def FinalizeSolutionStep(self):
        pass

    def Clear(self):
        pass

    def Check(self):
        pass

    def assemble(self, values):
        """Sums over the ranks that share a node, and leaves the sums in REACTION."""
        adaptor = Kratos.TensorAdaptors.HistoricalVariableTensorAdaptor(
            self.main_model_part.Nodes, Kratos.REACTION
        )
        adaptor.data[:] = values.reshape(-1, 3)
        adaptor.StoreData()
        self.communicator.AssembleCurrentData(Kratos.REACTION)
        adaptor.CollectData()
        return np.array(adaptor.data).ravel()

    def dot(self, a, b):
        return self.communicator.GetDataCommunicator().SumAll(float(a @ (b * self.is_owned)))

    def local_system(self):
        info, size = self.main_model_part.ProcessInfo, len(self.dofs)
        stiffness, load = np.zeros((size, size)), np.zeros(size)
        for entity in self.entities:
            matrix, vector = Kratos.Matrix(), Kratos.Vector()
            entity.CalculateLocalSystem(matrix, vector, info)
            rows = entity.EquationIdVector(info)
            stiffness[np.ix_(rows, rows)] += np.array(matrix)
            load[rows] += np.array(vector)
        return stiffness, load

    def SolveSolutionStep(self):
        stiffness, load = self.local_system()
        is_free = np.array([not dof.IsFixed() for dof in self.dofs])
        residual = self.assemble(load) * is_free
        update, direction = np.zeros_like(load), residual.copy()
        square = self.dot(residual, residual)
        goal = 1e-26 * square
        for _ in range(5000):
            if square <= goal:
                break
            product = self.assemble(stiffness @ direction) * is_free
            length = square / self.dot(direction, product)
            update += length * direction
            residual -= length * product
            previous, square = square, self.dot(residual, residual)
            direction = residual + square / previous * direction
        self.assemble(stiffness @ update - load)
        for node, change in zip(self.main_model_part.Nodes, update.reshape(-1, 3)):
            before = np.array(node.GetSolutionStepValue(Kratos.DISPLACEMENT))
            node.SetSolutionStepValue(Kratos.DISPLACEMENT, (before + change).tolist())
        return bool(square <= goal)
