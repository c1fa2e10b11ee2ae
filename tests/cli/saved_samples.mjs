// One textured triangle in each text format, with accents in its names.
import { pexText, plistText } from "./effect_files.mjs";

export const CORNERS = [
  [0, 0.5, 0],
  [1.25, 0.5, 0],
  [1.25, 0.5, 1.5],
];
const POINTS = CORNERS.flat().join(" ");
const lines = (prefix) => CORNERS.map((corner) => prefix + corner.join(" ")).join("\n");

export const obj = (library = "cloth.mtl") =>
  `${library && `mtllib ${library}`}\no Voilé\n${lines("v ")}\nvt 0 0\nusemtl Étoffe\nf 1/1 2/1 3/1\n`;

export const mtl = (texture) => `newmtl Étoffe\nKd 0.5 0.25 1\nmap_Kd ${texture}\n`;

export const x3d = (texture, points = POINTS) => `<?xml version="1.0" encoding="UTF-8"?>
<X3D><Scene><Transform DEF="Voilé"><Shape>
<Appearance><ImageTexture url='"${texture}"'/></Appearance>
<IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="${points}"/>
<TextureCoordinate point="0 0 1 0 1 1"/></IndexedFaceSet>
</Shape></Transform></Scene></X3D>
`;

const source = (id, names, values) => `<source id="${id}">
<float_array id="${id}s" count="${3 * names.length}">${values}</float_array><technique_common>
<accessor source="#${id}s" count="3" stride="${names.length}">
${[...names].map((name) => `<param name="${name}" type="float"/>`).join("")}
</accessor></technique_common></source>`;

export const dae = (texture, points = POINTS) => `<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1">
<library_images><image id="i"><init_from>${texture}</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse>
<texture texture="i" texcoord="UV"/></diffuse></lambert></technique></profile_COMMON></effect>
</library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
${source("p", "XYZ", points)}${source("u", "ST", "0 0 1 0 1 1")}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#u" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="Voilé"><instance_geometry url="#g">
<bind_material><technique_common><instance_material symbol="m" target="#m"/></technique_common>
</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>
`;

export const fbx = (texture) => `; FBX 7.4.0 project file
FBXHeaderExtension: {\nFBXVersion: 7400\n}
GlobalSettings: {\nProperties70: {\nP: "UnitScaleFactor", "double", "Number", "",100\n}\n}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {\na: ${CORNERS.flat()}\n}
PolygonVertexIndex: *3 {\na: 0,1,-3\n}
LayerElementUV: 0 {
MappingInformationType: "ByPolygonVertex"\nReferenceInformationType: "Direct"
UV: *6 {\na: 0,0,1,0,1,1\n}\n}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"\nReferenceInformationType: "IndexToDirect"
Materials: *1 {\na: 0\n}\n}
Layer: 0 {
LayerElement: {\nType: "LayerElementUV"\nTypedIndex: 0\n}
LayerElement: {\nType: "LayerElementMaterial"\nTypedIndex: 0\n}\n}\n}
Model: 2, "Model::Voilé", "Mesh" {\nVersion: 232\n}
Material: 3, "Material::Étoffe", "" {\nShadingModel: "lambert"\n}
Texture: 4, "Texture::file1", "" {\nFileName: "${texture}"\nRelativeFilename: "${texture}"\n}
}
Connections: {
C: "OO",2,0\nC: "OO",1,2\nC: "OO",3,2\nC: "OP",4,3, "DiffuseColor"
}
`;

export const gltfBuffer = Buffer.from(Float32Array.of(...CORNERS.flat(), 0, 0, 1, 0, 1, 1).buffer);

export function gltf(texture, buffer = "data.bin") {
  const floats = { bufferView: 0, componentType: 5126, count: 3 };
  const document = {
    asset: { version: "2.0" },
    nodes: [{ name: "Voilé", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0.5 } }],
    textures: [{ source: 0 }],
    images: [{ uri: texture }],
    buffers: [{ uri: buffer, byteLength: 60 }],
    bufferViews: [{ buffer: 0, byteLength: 60 }],
    accessors: [
      { ...floats, type: "VEC3" },
      { ...floats, type: "VEC2", byteOffset: 36 },
    ],
  };
  return JSON.stringify(document, null, 1);
}

export const ply = `ply\nformat ascii 1.0\nelement vertex 3
property float x\nproperty float y\nproperty float z
element face 1\nproperty list uchar int vertex_indices\nend_header\n${lines("")}\n3 0 1 2\n`;

export const stl = `solid Voilé\nfacet normal 0 1 0\nouter loop\n${lines("vertex ")}
endloop\nendfacet\nendsolid\n`;

export const effectFields = (texture) => ({
  maxParticles: 30,
  particleLifespan: 1.5,
  duration: -1,
  speed: 50.25,
  startParticleSize: 20,
  startColorAlpha: 1,
  textureFileName: texture,
});
export const plist = (texture) => plistText(effectFields(texture));
export const pex = (texture) => pexText(effectFields(texture));
