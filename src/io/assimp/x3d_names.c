#include "io/assimp/x3d_names.h"

#include <string.h>

const char x3d_kept_nodes[] =
    " X3D Scene Transform Group Switch Shape Appearance ImageTexture TextureTransform "
    "IndexedFaceSet IndexedTriangleSet IndexedTriangleStripSet IndexedTriangleFanSet TriangleSet "
    "TriangleFanSet IndexedLineSet LineSet ElevationGrid Extrusion Box Sphere "
    "Cylinder Cone Rectangle2D Disk2D TriangleSet2D Polyline2D Circle2D Arc2D ArcClose2D ";
const char x3d_transform_nodes[] =
    " StaticGroup Anchor Billboard Collision CADAssembly CADLayer "
    "CADPart CADFace HAnimHumanoid HAnimJoint HAnimSegment HAnimSite ";
const char x3d_missed_nodes[] =
    " Inline ProtoInstance Text TriangleStripSet QuadSet IndexedQuadSet NurbsPatchSurface "
    "NurbsTrimmedSurface NurbsSweptSurface NurbsSwungSurface PixelTexture "
    "MultiTexture PositionInterpolator OrientationInterpolator "
    "CoordinateInterpolator ";
const char x3d_numeric_fields[] =
    " translation rotation scale scaleOrientation center whichChoice diffuseColor emissiveColor "
    "shininess transparency index coordIndex colorIndex fanCount vertexCount size radius "
    "bottomRadius height xDimension zDimension xSpacing zSpacing crossSection spine orientation "
    "innerRadius outerRadius vertices lineSegments startAngle endAngle ";
const char x3d_text_fields[] = " DEF ccw colorPerVertex normalPerVertex beginCap endCap side top "
                               "bottom closureType ";

bool x3d_is_in(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = strstr(list + 1, name); at && length; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}
