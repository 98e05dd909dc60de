"""Runs the case in this folder with no workbench about, and prints a variable if one is named."""

import importlib
import json
import sys

import KratosMultiphysics as Kratos

with open("ProjectParameters.json") as file:
    parameters = Kratos.Parameters(file.read())
module = parameters["analysis_stage"].GetString()
name = module.split(".")[-1].title().replace("_", "")
sys.path.insert(0, "")  # The case may have modules of its own.
stage = getattr(importlib.import_module(module), name)(Kratos.Model(), parameters)
stage.Run()

if len(sys.argv) > 1:
    variable = Kratos.KratosGlobals.GetVariable(sys.argv[1])
    nodes = stage.GetComputingModelPart().Nodes
    print("VALUES", json.dumps({node.Id: node.GetSolutionStepValue(variable) for node in nodes}))
