// What a C declaration does not say: how long each array is.

// An array has `width` times the product of the named fields. Options leave out the first of those
// fields, which is worked out. `things` beside `thing_count` needs no row.
const lengths = {
  "sup_birth_map.image.values": [1, "height", "width", "channels"],
  "sup_capsule_fit_def.inverse_binds": [1, "joint_count"],
  "sup_capsule_fit_def.left_out": [1, "joint_count"],
  "sup_capsule_fit_def.parents": [1, "joint_count"],
  "sup_capsule_fit_def.triangles": [3, "triangle_count"],
  "sup_chain_asset_def.parents": [1, "joint_count"],
  "sup_chain_asset_def.rest": [1, "joint_count"],
  "sup_collider_def.heightfield.heights": [1, "rows", "columns"],
  "sup_color_over_life.curve": [4, "point_count"],
  "sup_keys.times": [1, "count"],
  "sup_map.curve": [2, "count"],
  "sup_map.maps": [1, "count"],
  "sup_map.values": [1, "count"],
  "sup_map.vertices": [1, "count"],
  "sup_mesh.face_sizes": [1, "face_count"],
  "sup_mesh.normals": [3, "vertex_count"],
  "sup_mesh.positions": [3, "vertex_count"],
  "sup_node_def.morph_weights": [1, "morph_count"],
  "sup_over_life.curve": [2, "point_count"],
  "sup_rest_shape.positions": [3, "vertex_count"],
  "sup_scene_mesh.colors": [4, "vertex_count"],
  "sup_scene_mesh.face_sizes": [1, "face_count"],
  "sup_scene_mesh.joints": [1, "influences", "vertex_count"],
  "sup_scene_mesh.lines": [2, "line_count"],
  "sup_scene_mesh.normals": [3, "vertex_count"],
  "sup_scene_mesh.positions": [3, "vertex_count"],
  "sup_scene_mesh.tangents": [4, "vertex_count"],
  "sup_scene_mesh.triangles": [3, "triangle_count"],
  "sup_scene_mesh.uvs": [2, "vertex_count"],
  "sup_scene_mesh.weights": [1, "influences", "vertex_count"],
  "sup_scene_skin.inverse_binds": [1, "joint_count"],
  "sup_skin_def.inverse_binds": [1, "joint_count"],
  "sup_skinned_mesh.joints": [1, "influences", "vertex_count"],
  "sup_skinned_mesh.normals": [3, "vertex_count"],
  "sup_skinned_mesh.positions": [3, "vertex_count"],
  "sup_skinned_mesh.weights": [1, "influences", "vertex_count"],
  "sup_texture_layout_def.positions": [3, "vertex_count"],
  "sup_texture_layout_def.uvs": [2, "vertex_count"],
  "sup_texture_layout_info.texels": [1, "vertex_count"],
  "sup_topology.indices": [1, "index_count"],
  "sup_zone.points": [2, "point_count"],
};

// The lengths of these depend on other structs: see src/wasm/rules.ts and src/wasm/read.ts.
const dependent = new Set([
  "sup_birth_map.image.uvs",
  "sup_chain_def.joints",
  "sup_deformer_def.tangents",
  "sup_deformer_def.uvs",
  "sup_keys.values",
  "sup_mesh.indices",
  "sup_morph.normals",
  "sup_morph.positions",
  "sup_param.choices",
  "sup_particle_state.params",
  "sup_scene_mesh.copied_from",
  "sup_scene_mesh.corners",
  "sup_scene_morph.normals",
  "sup_scene_morph.positions",
  "sup_topology.split_from",
]);

/** `{width, counts}` if the field points to an array, else undefined. */
export function arrayOf(api, struct, field) {
  const path = `${struct}.${field.name}`;
  if (dependent.has(path)) return { width: 1, counts: [] };
  if (lengths[path]) return { width: lengths[path][0], counts: lengths[path].slice(1) };
  if (!field.pointers && field.type !== "sup_array") return undefined;
  const count = field.name.replace(/s$/, "_count");
  if (field.name !== count && api.structs[struct].fields.some(({ name }) => name === count))
    return { width: 1, counts: [count] };
  if (field.type === "char" || /^sup_(?!array$)/.test(field.type)) return undefined;
  throw new Error(`${path} is an array of unknown length: add it to ${import.meta.url}`);
}
