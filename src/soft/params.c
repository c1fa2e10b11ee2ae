// The parameters of a soft body. The defaults are cotton's.
#include "soft/params.h"

#include "inertia/params.h"
#include <supple/soft_body.h>

#define ROW(field, type) SUP_ROW(sup_soft_body_def, field, type)
#define OF_MATERIAL (SUP_KEYABLE | SUP_PARAM_PRESET)
#define PAINTABLE (OF_MATERIAL | SUP_PARAM_MAPPED)
#define COUNT (SUP_PARAM_LIVE | SUP_PARAM_ZERO_AUTO)

static const char *const solvers[] = {"fast", "accurate", NULL};

// clang-format off
static const sup_param rows[] = {
    {ROW(density, FLOAT), OF_MATERIAL, "kg/m²", 1e-6F, 1e6F, {0.15F}, NULL, "Mass per area; kg/m for a line"},
    {ROW(mass, FLOAT), SUP_KEYABLE, "kg", 0, 1e9F, {0}, NULL,
     "The whole mass, spread by area; 0 leaves it to `density`"},
    {ROW(stretch.stiffness, FLOAT), PAINTABLE, "N/m", 0, 1e12F, {1000}, NULL,
     "Force per width per strain, along the edges; N for a line, and N/m a link for clones"},
    {ROW(stretch.damping, FLOAT), PAINTABLE, "s", 0, 100, {0.01F}, NULL,
     "The damping force is stiffness × damping × rate of strain"},
    {ROW(stretch.elastic_limit, FLOAT), PAINTABLE, "", 0, 100, {0}, NULL,
     "The strain past which the rest length yields; 0 is off"},
    {ROW(stretch.max_strain, FLOAT), PAINTABLE, "", 0, 100, {0.02F}, NULL,
     "The strain that is never passed, measured from the pins; 0 is off"},
    {ROW(shear.stiffness, FLOAT), PAINTABLE, "N/m", 0, 1e12F, {1}, NULL,
     "Force per width per radian that a quad's corner opens"},
    {ROW(shear.damping, FLOAT), PAINTABLE, "s", 0, 100, {0.001F}, NULL, "Damps shearing"},
    {ROW(shear.elastic_limit, FLOAT), PAINTABLE, "", 0, 100, {0}, NULL,
     "The shear, in radians, past which a quad's rest angle yields; 0 is off"},
    {ROW(shear.max_strain, FLOAT), PAINTABLE, "", 0, 100, {0}, NULL,
     "The shear, in radians, that a quad never passes; 0 is off"},
    {ROW(bend.stiffness, FLOAT), PAINTABLE, "N·m", 0, 1e12F, {1e-5F}, NULL,
     "Moment per width per curvature; N·m² for a line"},
    {ROW(bend.damping, FLOAT), PAINTABLE, "s", 0, 100, {0.005F}, NULL, "Damps bending"},
    {ROW(bend.elastic_limit, FLOAT), PAINTABLE, "°", 0, 180, {0}, NULL,
     "The bend between two faces past which their rest angle yields; 0 is off"},
    {ROW(rest_length, FLOAT), SUP_KEYABLE | SUP_PARAM_MAPPED | SUP_PARAM_FROM_ONE, "", 0, 100, {1},
     NULL, "Scales the rest lengths of the edges"},
    {ROW(tear, FLOAT), SUP_KEYABLE | SUP_PARAM_MAPPED | SUP_PARAM_FROM_ONE, "", 0, 1e6F, {0}, NULL,
     "The multiple of its first rest length at which an edge tears, from 1 up; 0 is off"},
    {ROW(max_tears, UINT), SUP_PARAM_ZERO_AUTO, "", 0, SUP_MAX_MESH_VERTICES, {0}, NULL,
     "The room kept for tears; automatic is one for each vertex, or each link of clones"},
    {ROW(shape.frequency, FLOAT), PAINTABLE, "Hz", 0, 1e4F, {0}, NULL,
     "How fast it springs back to its best-fit rest shape; 0 is off"},
    {ROW(shape.damping_ratio, FLOAT), PAINTABLE, "", 0, 100, {0.1F}, NULL,
     "Damps all but rigid motion; at 1 it returns without overshoot"},
    {ROW(shape.keep_volume, FLOAT), OF_MATERIAL, "", 0, 1, {0}, NULL,
     "How far it resists swelling and shrinking as a whole"},
    {ROW(shape.elastic_limit, FLOAT), PAINTABLE, "", 0, 100, {0}, NULL,
     "The share of the body's size past which the rest shape dents; 0 is off"},
    {ROW(volume.stiffness, FLOAT), PAINTABLE, "Pa", 0, 1e12F, {0}, NULL,
     "Pressure per fraction of volume lost or gained, in each closed part, which takes a map's mean"},
    {ROW(volume.damping, FLOAT), PAINTABLE, "s", 0, 100, {0}, NULL,
     "Damps changes of volume, against `volume.stiffness` and `pressure`"},
    {ROW(pressure, FLOAT), SUP_KEYABLE, "Pa", -1e12F, 1e12F, {0}, NULL,
     "Pushes each closed part outward; negative sucks"},
    {ROW(clones.rotation_stiffness, FLOAT), SUP_KEYABLE | SUP_PARAM_MAPPED, "N·m/rad", 0, 1e12F, {0}, NULL,
     "Makes each link a beam, which resists bending and twisting; `stretch.damping` damps it"},
    {ROW(skin.max_distance, FLOAT), SUP_KEYABLE | SUP_PARAM_MAPPED, "m", 0, 1e6F, {0}, NULL,
     "How far a vertex may be from its place in the animated pose; an unmapped 0 is off"},
    {ROW(skin.backstop, FLOAT), SUP_KEYABLE | SUP_PARAM_MAPPED, "m", 0, 1e6F, {0}, NULL,
     "How far it may be behind that place, against the faces' normal; an unmapped 0 is off"},
    {ROW(air.drag, FLOAT), OF_MATERIAL, "", 0, 100, {1}, NULL,
     "The drag coefficient of a face that meets the air head on"},
    {ROW(air.lift, FLOAT), OF_MATERIAL, "", 0, 100, {0.5F}, NULL,
     "The lift coefficient of a face that meets it at a slant"},
    {ROW(drag, FLOAT), OF_MATERIAL, "1/s", 0, 1e4F, {0.4F}, NULL,
     "Free velocity decays as exp(−drag·t)"},
    {ROW(velocity, VEC3), SUP_PARAM_LIVE, "m/s", -1e4F, 1e4F, {0}, NULL,
     "In the world, at the start and after a reset"},
    {ROW(gravity_scale, FLOAT), SUP_KEYABLE, "", -1e3F, 1e3F, {1}, NULL, "Scales gravity"},
    {ROW(thickness, FLOAT), SUP_KEYABLE, "m", 0, 1e3F, {0.005F}, NULL,
     "Kept between it and what it touches, and a line's radius; follows the node's scale"},
    {ROW(friction, FLOAT), SUP_KEYABLE, "", 0, 100, {0.5F}, NULL,
     "The geometric mean of this and the collider's counts"},
    {ROW(restitution, FLOAT), SUP_KEYABLE, "", 0, 1, {0}, NULL,
     "The share of its speed that a vertex bounces back with; the larger of two counts. A solid "
     "bounces mostly by its springs, and higher with less damping"},
    {ROW(layer, UINT), SUP_PARAM_LIVE, "", 0, 31, {0}, NULL, "What `collides_with` calls it"},
    {ROW(self_collision, BOOL), SUP_PARAM_LIVE, "", 0, 1, {0}, NULL,
     "Keeps its own faces and edges, or its clones, `thickness` apart"},
    {ROW(body_collision, BOOL), SUP_PARAM_LIVE, "", 0, 1, {1}, NULL,
     "Touches other bodies that have this too"},
    {ROW(max_contacts, UINT), SUP_PARAM_ZERO_AUTO, "", 0, 16777216, {0}, NULL,
     "The room kept for contacts, at about 350 bytes each; past it the shallowest are dropped"},
    {ROW(solver, ENUM), SUP_PARAM_LIVE, "", 0, 1, {0}, solvers,
     "`accurate` takes more substeps for the same stiffness"},
    {ROW(substeps, UINT), COUNT, "", 0, SUP_MAX_SUBSTEPS, {0}, NULL,
     "For each step; automatic picks enough for the stiffness"},
    {ROW(max_substeps, UINT), COUNT, "", 0, SUP_MAX_SUBSTEPS, {0}, NULL,
     "The most that are picked; automatic is 20, or 1024 if `accurate`"},
    {ROW(detail, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL,
     "Saves time: at 0 it takes down to a quarter of its substeps, and under 0.25 a pinned surface or line passes through itself"},
    {ROW(can_sleep, BOOL), SUP_PARAM_LIVE, "", 0, 1, {1}, NULL,
     "Stops stepping it while it is at rest and left alone"},
    {ROW(sleep_speed, FLOAT), SUP_KEYABLE, "m/s", 0, 100, {5e-4F}, NULL,
     "The mean speed of its vertices under which it is at rest; less for a body under 1 m, or in low gravity"},
    SUP_INERTIA_ROWS(sup_soft_body_def),
};
// clang-format on

_Static_assert(sizeof rows / sizeof *rows <= 64, "sup_driven.changed has a bit for each row");

const sup_def_table sup_soft_body_table = {"sup_soft_body_def",
                                           sizeof(sup_soft_body_def),
                                           SUP_SIZE_THROUGH(sup_soft_body_def, bindings),
                                           offsetof(sup_soft_body_def, transform),
                                           SUP_ROWS(rows),
                                           offsetof(sup_soft_body_def, collides_with)};
