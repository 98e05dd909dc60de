import type { Wordings } from './wording';

const CONVERSIONS = {
  quad_to_tri: 'Split quadrilaterals into triangles',
  hex_to_tet: 'Split hexahedra into tetrahedra',
  quadratic_to_linear: 'Make the mesh linear',
  linear_to_quadratic: 'Make the mesh quadratic',
  refine_uniform: 'Refine the mesh',
};
const PLURALS = { element: 'elements', condition: 'conditions', geometry: 'geometries' };
const TRANSFORMS = { translate: 'Move', rotate: 'Rotate', scale: 'Scale', mirror: 'Mirror' };
const PART_EDITS = { add: 'Add to', remove: 'Remove from', rename: 'Rename', delete: 'Delete' };

export const MESH_WORDINGS: Wordings = {
  copy_mesh: ({ name = 'a mesh' }) => `Copy ${name} from the mesh store`,
  delete_mesh: ({ name = 'a mesh' }) => `Delete ${name} from the mesh store`,
  inspect_mesh: ({ name = 'a stored mesh' }) => `Inspect ${name}`,
  list_meshes: 'List the stored meshes',
  mdpa_add_entities: ({ kind = 'element' }) => `Add ${PLURALS[kind]}`,
  mdpa_add_nodes: 'Add nodes',
  mdpa_convert_cells: ({ mode }) => (mode && CONVERSIONS[mode]) ?? 'Convert the cells',
  mdpa_create_geometry_mesh: ({ kind = 'shape' }) => `Create a mesh (${kind})`,
  mdpa_create_part_from_selection: ({ name }) => `Create the part “${name}” from a selection`,
  mdpa_create_structured_mesh: 'Create a mesh',
  mdpa_create_sub_model_part: ({ name }) => `Create the part “${name}”`,
  mdpa_delete_entities: ({ kind = 'element' }) => `Delete ${PLURALS[kind]}`,
  mdpa_delete_nodes: 'Delete nodes',
  mdpa_delete_table: ({ table_id }) => `Delete table ${table_id}`,
  mdpa_edit_sub_model_part: ({ action, name }) =>
    `${(action && PART_EDITS[action]) ?? 'Edit'} the part “${name}”`,
  mdpa_extract: ({ sub_model_part }) => `Extract the part “${sub_model_part}”`,
  mdpa_extract_boundary: ({ sub_model_part }) => `Put boundary conditions in “${sub_model_part}”`,
  mdpa_extrude: 'Extrude the mesh',
  mdpa_get_data_blocks: "Read the mesh's data",
  mdpa_get_entities: "Read the mesh's cells",
  mdpa_merge: 'Merge two meshes',
  mdpa_move_nodes: 'Move nodes',
  mdpa_quality: "Check the mesh's quality",
  mdpa_renumber: 'Renumber the mesh',
  mdpa_select: 'Select in the mesh',
  mdpa_select_nodes: 'Find nodes',
  mdpa_set_elemental_data: ({ variable = 'data' }) => `Set ${variable} on cells`,
  mdpa_set_entity_properties: "Change cells' type or property",
  mdpa_set_nodal_data: ({ variable = 'data' }) => `Set ${variable} on nodes`,
  mdpa_set_properties: "Set the mesh's properties",
  mdpa_set_sub_model_part_data: ({ name }) => `Set the data of the part “${name}”`,
  mdpa_set_table: ({ table_id }) => `Set table ${table_id}`,
  mdpa_transform: ({ operation }) =>
    `${(operation && TRANSFORMS[operation]) ?? 'Transform'} the mesh`,
  mesh_cad_faces: 'List the CAD faces',
  mesh_cell_quality: "Read the cells' quality",
  mesh_export: 'Export the mesh',
  mesh_generate_gmsh: 'Mesh with Gmsh',
  mesh_import: 'Import a mesh',
  mesh_remesh: 'Remesh with MMG',
  mesh_remesh_cad: 'Remesh from CAD',
  mesh_work_cancel: 'Cancel the mesh work',
  mesh_work_status: 'Check on the mesh work',
  preview_mesh: 'Look into a mesh or CAD file',
  upload_mesh: 'Import into the mesh store',
};
