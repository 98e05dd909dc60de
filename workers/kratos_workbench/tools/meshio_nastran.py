"""Nastran bulk data, checked first for what meshio would pass over in silence."""

from __future__ import annotations

import importlib
import io
import re
from pathlib import Path
from typing import Any

from .task import Refusal

nastran: Any = importlib.import_module("meshio.nastran._nastran")

ELEMENT_CARD = re.compile(r"C(TRI|TRA|QUAD|TETRA|PYR|PENTA|HEXA|BAR$|BEAM|BEND|ROD|TUBE|ONROD|PL)")
# What follows the nodes on these cards is an angle, an offset or thicknesses.
SHELL_NODES = {"CTRIA3": 3, "CTRIAR": 3, "CQUAD4": 4, "CQUADR": 4, "CTRIA6": 6, "CQUAD8": 8}


def fields_of(line: str) -> list[str]:
    """The card's name or continuation mark, and its data fields."""
    width = 16 if "*" in line[:8] else 8
    if "," not in line:
        return [line[:8].strip(), *(line[at : at + width].strip() for at in range(8, 72, width))]
    fields = [field.strip() for field in line.split(",")]
    if len(fields) > 64 // width + 2:
        return fields
    return (fields + [""] * 8)[: 64 // width + 1]


def cards_of(text: str) -> list[tuple[int, list[str]]]:
    """Each card with its first line, whichever of the three field layouts it has."""
    lines = text.upper().expandtabs().splitlines()
    begin = next((i + 1 for i, line in enumerate(lines) if re.match(r"\s*BEGIN +BULK", line)), 0)
    cards: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines[begin:], begin + 1):
        data = line.split("$")[0]
        if not data.strip():
            continue
        name, *fields = fields_of(data)
        if cards and (name == "" or name[0] in "+*"):
            cards[-1][1].extend(fields)
        else:
            cards.append((number, [name.rstrip("*"), *fields]))
    return cards


def fault_of(card: list[str]) -> str | None:
    name = card[0]
    if name.startswith("INCLUDE"):
        return "it includes another file"
    if name in ("GRID", "GRDSET") and card[2] not in ("", "0"):
        return f"a node is in the local coordinate system {card[2]}"
    if ELEMENT_CARD.match(name) and name not in nastran.nastran_to_meshio_type:
        return f"{name} elements cannot be read"
    if name in nastran.nastran_to_meshio_type and "" in card[3 : 3 + SHELL_NODES.get(name, 0)]:
        return f"this {name} lacks some of its nodes"
    return None


def read_nastran(file: str, name: str) -> tuple[Any, list[str]]:
    hint = "Export one whole file, with linear or quadratic cells in the basic coordinate system."
    cards = cards_of(Path(file).read_text(encoding="utf-8-sig", errors="replace"))
    names = [card[0] for _, card in cards]
    if "ENDDATA" not in names:
        raise Refusal("InvalidMesh", f"{name}: the file ends without ENDDATA.", hint)
    rows = ["BEGIN BULK"]
    for line, card in cards[: names.index("ENDDATA")]:
        fault = fault_of(card)
        if fault:
            raise Refusal("InvalidMesh", f"{name}, line {line}: {fault}.", hint)
        if card[0] == "GRID":
            rows.append(
                ",".join([*card[:2], "", *(x.replace("D", "E") or "0." for x in card[3:6])])
            )
        elif card[0] in nastran.nastran_to_meshio_type and card[0] != "CELAS1":
            nodes = card[3 : 3 + SHELL_NODES.get(card[0], 20)]
            rows.append(",".join([*card[:2], card[2] or "0", *filter(None, nodes)]))
    links = sorted({one for one in names if re.match(r"RB[AE]|MPC$|CONM|CELAS|CMASS", one)})
    notes = [f"Its {', '.join(links)} cards are left out."] if links else []
    return nastran.read_buffer(io.StringIO("\n".join([*rows, "ENDDATA", ""]))), notes
