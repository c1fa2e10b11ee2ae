// What one option implies of another, and the lengths of arrays that C takes on trust.
import { checkLength, invalid } from "../error.js";
import type * as types from "../generated/types.js";
import { findParameter, snakeCase } from "../parameters.js";
import type { Value } from "../values.js";

/** Gives defaults for the options left out, or in `replace` new values for those given. */
type Rule = (options: never, path: string, kind?: types.DefKind) => Changes | undefined;
type Changes = Record<string, unknown> & { replace?: Record<string, unknown> };

const isGiven = (value: unknown) => (value === undefined ? undefined : true);
const verticesOf = (mesh?: { positions?: ArrayLike<number> } | null) =>
  Math.floor((mesh?.positions?.length ?? 0) / 3);

function checkKeys(keys: types.KeysOptions | undefined, width: number, path: string) {
  const each = keys?.interpolation === "hermite" ? 3 * width : width;
  checkLength(`${path}.values`, keys?.values, each * (keys?.times?.length ?? 0));
}

function checkValue(value: Value | undefined, width: number, path: string) {
  if (value === undefined || value === null) return;
  if (typeof value === "object" && "times" in value) return checkKeys(value, width, path);
  const given = typeof value === "number" ? 1 : ((value as number[]).length ?? 3);
  if (given !== width && !(given === 1 && width === 2))
    throw invalid(`${path} has ${given} numbers; expected ${width}`);
}

const rules: Record<string, Rule> = {
  sup_mesh({ indices, faceSizes, faceSize }: types.MeshOptions, path) {
    const corners = indices?.length ?? 0;
    if (faceSizes) {
      const total = Array.from(faceSizes).reduce((sum, size) => sum + size, 0);
      checkLength(`${path}indices`, indices ?? [], total);
      return undefined;
    }
    const size = faceSize || 3;
    if (corners % size)
      throw invalid(`${path}indices has a length of ${corners}; expected a multiple of ${size}`);
    return { replace: { faceCount: corners / size } };
  },

  sup_map({ kind, values, vertices, curve, radius }: types.MapOptions, path) {
    const implied = Object.entries({ values, vertices, depth: curve, sphere: radius }).find(
      ([, value]) => value !== undefined,
    );
    if (!kind && !implied) throw invalid(`${path}kind is missing`);
    return { kind: implied?.[0] };
  },

  sup_binding({ param, from, to }: types.BindingOptions, path, kind) {
    const row = findParameter(kind as types.DefKind, String(param));
    const width = row.type === "vec3" ? 3 : row.type === "range" ? 2 : 1;
    checkValue(from, width, `${row.name}: ${path}from`);
    checkValue(to, width, `${row.name}: ${path}to`);
    return { replace: { param: row.key } };
  },

  sup_channel({ node, property = "position", keys }: types.ChannelOptions, path) {
    const widths = { position: 3, rotation: 4, euler: 3, scale: 3 };
    const width = property === "morph_weights" ? node?.morphCount : widths[property];
    if (width !== undefined) checkKeys(keys, width, `${path}keys`);
    return undefined;
  },

  sup_rest_shape({ weight }: types.RestShapeOptions, path) {
    checkValue(weight, 1, `${path}weight`);
    return undefined;
  },

  sup_skinned_mesh(mesh: types.SkinnedMeshOptions, path) {
    for (const [i, morph] of (mesh.morphs ?? []).entries())
      for (const key of ["positions", "normals"] as const)
        checkLength(`${path}morphs[${i}].${key}`, morph[key], 3 * verticesOf(mesh));
    return undefined;
  },

  sup_collider_def(options: types.ColliderOptions) {
    const shapes = ["plane", "sphere", "capsule", "box", "heightfield", "mesh"] as const;
    const given = shapes.filter((shape) => options[shape]);
    if (given.length > 1) throw invalid(`a collider has one shape, not ${given.join(" and ")}`);
    return { shape: given[0] };
  },

  sup_chain_def({ asset, joints }: types.ChainOptions) {
    if (asset?.jointCount) checkLength("joints", joints, asset.jointCount);
    return undefined;
  },

  sup_vrm_joint: () => ({ center: -1 }),

  sup_deformer_def({ mesh, tangents, uvs }: types.DeformerOptions) {
    checkLength("tangents", tangents, 4 * verticesOf(mesh));
    checkLength("uvs", uvs, 2 * verticesOf(mesh));
    return undefined;
  },

  sup_emitter_def({ gravity, endRotation, maps, shape }: types.EmitterOptions, path) {
    for (const [key, map] of Object.entries(maps ?? {}))
      checkLength(`${path}maps.${key}.image.uvs`, map?.image?.uvs, 2 * verticesOf(shape?.mesh));
    return { hasGravity: isGiven(gravity), hasEndRotation: isGiven(endRotation) };
  },
  "sup_emitter_def.shape": ({ mesh }: { mesh?: unknown }) => (mesh ? { kind: "mesh" } : undefined),
  "sup_emitter_def.orbit": () => ({ enabled: true }),
  "sup_emitter_def.collide": () => ({ enabled: true }),
  "sup_birth_map.image": () => ({ channels: 1 }),
  sup_particle_event: ({ go }: types.ParticleEventOptions) => ({ goes: isGiven(go) }),
  sup_particle_state: ({ params }: types.ParticleStateOptions) => ({
    replace: { params: params?.map(snakeCase) },
  }),
};

/** A copy of `options` with all that they imply. `path` is empty or ends with a dot. */
export function applyRules(
  type: string,
  options: Record<string, unknown>,
  path: string,
  kind?: types.DefKind,
): Record<string, unknown> {
  const { replace, ...defaults } = rules[type]?.(options as never, path, kind) ?? {};
  const result = { ...options, ...replace };
  for (const key in defaults) result[key] ??= defaults[key];
  return result;
}
