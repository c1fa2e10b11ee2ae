#include "host_rig.h"

static rig adrift(rig r) {
    rig_in_vacuum(&r);
    rig_set_gravity(&r, 0, 0, 0);
    r.def.mass = 1;
    return r;
}

rig rig_of_cloth(uint32_t side) {
    return adrift(rig_make(grid_mesh(side, side, 1, 1), SUP_MATERIAL_COTTON));
}

rig rig_of_kind(body_kind kind) {
    if (kind == A_SURFACE)
        return rig_of_cloth(12);
    if (kind == A_LINE)
        return adrift(rig_make(line_mesh(16, v3(1, 0, 0)), SUP_MATERIAL_ROPE));
    if (kind == A_RIGID_BODY)
        return adrift(rig_make_rigid(cube_mesh(1)));
    rig r = adrift(rig_make_clones(grid_mesh(3, 3, 1, 1), 0.3F, 0));
    r.def.stretch.stiffness = 2000;
    r.def.stretch.damping = 0.01F;
    return r;
}

rig rig_of_rags(void) {
    rig r = rig_of_cloth(10);
    r.def.pin = &first_row;
    r.def.stretch.stiffness = 50;
    r.def.stretch.max_strain = 0;
    r.def.tear = 1.15F;
    rig_set_gravity(&r, 0, -5, 20);
    rig_start(&r);
    rig_run(&r, 0.5);
    assert_above(rig_topology(&r).vertex_count, r.mesh.view.vertex_count + 1);
    rig_set(&r, "tear", 0);
    rig_set_gravity(&r, 0, 0, 0);
    return r;
}
