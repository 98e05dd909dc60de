"""A material, thickness or section value as an input."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Json
from ..output import arrays
from ..output.arrays import Adaptors, Array
from ..output.plane_strain import law_name
from ..output.variables import variable
from ..session.lookup import unknown, variable_type
from ..session.materials import CHANGEABLE, SETS_THE_MASS, copy_to_nodes
from .coverage import caches_material, history_reason
from .stepping import store
from .stress_output import PLANE_STRESS, follows_hooke
from .terms import Adjoint, Input, Value, no_adjoint

if TYPE_CHECKING:
    from .design import Design

READ_AT_EVERY_STEP = [
    *CHANGEABLE,
    *("AREA_EFFECTIVE_Y", "AREA_EFFECTIVE_Z", "THERMAL_EXPANSION_COEFFICIENT"),
    "TRUSS_PRESTRESS_PK2",
]
OF_ANY_SIGN = ["THERMAL_EXPANSION_COEFFICIENT", "TRUSS_PRESTRESS_PK2"]
MAY_BE_ZERO = ["DENSITY", "RAYLEIGH_ALPHA", "RAYLEIGH_BETA", "AREA_EFFECTIVE_Y", "AREA_EFFECTIVE_Z"]


class MaterialInput(Input):
    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.variable_name: str = declaration["variable"]
        self.materials = self.find_materials()
        self.variable = variable(self.variable_name)
        if len({material[self.variable] for material in self.materials}) > 1:
            message = f"the materials of {self.part.FullName()} differ in {self.variable_name}."
            raise self.refusal(message, "Give the model_part of one material.")
        if any(material.HasAccessor(self.variable) for material in self.materials):
            message = f"{self.variable_name} comes from a table."
            raise self.refusal(message, "Choose a value that is one number.")
        solver_name = type(design.stage._GetSolver()).__name__
        if self.variable_name in SETS_THE_MASS and "Explicit" in solver_name:
            message = "an explicit solver computes its masses once."
            raise self.refusal(message, "Vary this value with a sweep instead.")

    def find_materials(self) -> list[Any]:
        name, inside = self.variable_name, arrays.ids(self.part.Elements)
        groups = [group for group in self.design.groups if np.isin(group.ids, inside).any()]
        # A case with a history is built anew for each evaluation, so any of its values can change.
        is_rebuilt = history_reason(self.design.stage, self.design.groups) is not None
        allowed = [name, *READ_AT_EVERY_STEP] if is_rebuilt else READ_AT_EVERY_STEP
        valid = [
            known
            for known in dict.fromkeys(allowed)
            if variable_type(known) == "Double"
            and any(group.properties.Has(variable(known)) for group in groups)
        ]
        if name not in valid:
            message = f"{self.name}: {self.part.FullName()} has no material value {name} to vary."
            raise unknown("variable", name, valid, message)
        materials = {
            group.properties.Id: group.properties
            for group in groups
            if group.properties.Has(variable(name))
        }
        for group in self.design.groups:
            if group.properties.Id in materials and not np.isin(group.ids, inside).all():
                message = f"{self.part.FullName()} shares its material with elements outside it."
                raise self.refusal(message, "Name the part that the materials file names.")
        return list(materials.values())

    def value(self) -> Value:
        return self.materials[0][self.variable]

    def scale(self) -> float:
        return 0.3 if self.variable_name == "POISSON_RATIO" else super().scale()

    def validate(self, value: Value) -> None:
        name = self.variable_name
        if name == "POISSON_RATIO":
            is_valid, wanted = -1 < value < 0.5, "between -1 and 0.5"
        elif name in MAY_BE_ZERO:
            is_valid, wanted = value >= 0, "of 0 or more"
        else:
            is_valid, wanted = value > 0 or name in OF_ANY_SIGN, "above 0"
        if not is_valid:
            raise self.refusal(f"{name} cannot be {value:g}.", f"Give a value {wanted}.")

    def set(self, value: Value) -> None:
        for material in self.materials:
            material[self.variable] = value
        stage = self.design.stage
        whole = stage.GetComputingModelPart()
        if hasattr(stage._GetSolver(), "_assign_nodally_properties"):
            self.set_on_nodes(value)
        else:
            copy_to_nodes(stage, self.part, self.variable_name, value)
        if whole.ProcessInfo[Kratos.STEP] == 0:
            # Laws and sections take some values only as they start.
            Kratos.EntitiesUtilities.InitializeElements(whole)

    def acts_linearly(self) -> bool:
        group, *others = self.design.groups
        if others:
            return False
        if group.registered_name.startswith("LegacyThickShell"):
            is_isotropic = law_name(group) == PLANE_STRESS
            return is_isotropic and self.variable_name in ("YOUNG_MODULUS", "DENSITY")
        is_factor = self.variable_name in ("YOUNG_MODULUS", "THICKNESS", "DENSITY")
        return is_factor and follows_hooke(group)

    def derivatives(self, adjoints: list[Adjoint]) -> list[Value]:
        """Where the residual is linear in the value, one large step is exact."""
        if not self.acts_linearly():
            return super().derivatives(adjoints)
        value, step, solved = self.value(), self.scale(), self.problem.solved_residual()
        before = self.explicit_parts(adjoints)
        try:
            after, residual = self.sample(value + step, adjoints)
        finally:
            self.set(value)
        return [
            float(change + adjoint.multipliers @ (residual - solved)) / step
            for adjoint, change in zip(adjoints, after - before)
        ]

    def sample(self, at: float, adjoints: list[Adjoint]) -> tuple[Array, Array]:
        """Elements that would miss the change are built anew, and given the solved state."""
        design = self.design
        if self.variable_name == "DENSITY" or not caches_material(design.groups):
            return super().sample(at, adjoints)
        if any("Corotational" in group.registered_name for group in design.groups):
            raise no_adjoint("thick corotational shells do not follow a change of material")
        fresh = design.anew({self.name: at}, keeps_output=False)
        fresh.stage.GetComputingModelPart().ProcessInfo[Kratos.TIME] = design.stage.time
        # The elements' inner unknowns follow the state through the last stiffness they computed.
        fresh.problem.fill_matrix()
        fresh.problem.set_state(self.problem.state())
        explicit = [fresh.outputs[one.output.name].explicit(one.seed) for one in adjoints]
        return np.array(explicit), fresh.problem.residual()

    def set_on_nodes(self, value: float) -> None:
        """Conduction reads its materials from the nodes."""
        if self.part.HasNodalSolutionStepVariable(self.variable):
            adaptor = Adaptors.HistoricalVariableTensorAdaptor(self.part.Nodes, self.variable)
            store(adaptor, np.where(self.owned_nodes(), value, arrays.collect(adaptor)))

    def owned_nodes(self) -> Array:
        """Where two materials meet, the later one in the materials file has the nodes."""
        stage, node_ids = self.design.stage, arrays.ids(self.part.Nodes)
        file = stage._GetSolver().settings["material_import_settings"]["materials_filename"]
        owned = np.ones(len(node_ids), dtype=bool)
        if not file.GetString():
            return owned
        listed = Kratos.Parameters(Path(file.GetString()).read_text(encoding="utf-8-sig"))
        own_ids = [material.Id for material in self.materials]
        for entry in json.loads(listed.WriteJsonString())["properties"]:
            if self.variable_name in entry["Material"].get("Variables", {}):
                covered = np.isin(node_ids, arrays.ids(stage.model[entry["model_part_name"]].Nodes))
                owned[covered] = entry["properties_id"] in own_ids
        return owned
