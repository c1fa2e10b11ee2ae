// Material presets. The cloths are a little softer than measured fabrics, which cost many
// substeps and look no different; the solids are shells that act as filled ones do.
#include "core/error.h"
#include "soft/params.h"
#include <supple/soft_body.h>

typedef struct preset {
    const char *name;
    float density;
    float stretch[3]; // stiffness, damping, max_strain
    float shear[2], bend[2], shape[2], volume[2], air[2];
    float elastic_limits[4]; // stretch, shear, bend, shape
    float drag;
} preset;

// clang-format off
static const preset presets[] = {
    {.name = "none", .density = 0.15F},
    {"silk", 0.05F, .stretch = {300, 0.01F, 0.02F}, .shear = {0.1F, 0.001F},
     .bend = {1e-6F, 0.005F}, .shape = {0, 0.1F}, .air = {1, 0.5F}, .drag = 0.6F},
    {"cotton", 0.15F, .stretch = {1000, 0.01F, 0.02F}, .shear = {1, 0.001F},
     .bend = {1e-5F, 0.005F}, .shape = {0, 0.1F}, .air = {1, 0.5F}, .drag = 0.4F},
    {"denim", 0.45F, .stretch = {5000, 0.01F, 0.01F}, .shear = {20, 0.001F},
     .bend = {3e-4F, 0.005F}, .shape = {0, 0.1F}, .air = {1, 0.5F}, .drag = 0.4F},
    {"leather", 1, .stretch = {20000, 0.01F, 0.01F}, .shear = {300, 0.001F},
     .bend = {4e-3F, 0.005F}, .shape = {0, 0.1F}, .air = {1, 0.5F}, .drag = 0.3F},
    {"rope", 0.1F, .stretch = {20000, 0.01F, 0.005F}, .shear = {20, 0.001F},
     .bend = {2e-4F, 0.005F}, .shape = {0, 0.1F}, .air = {1.2F, 0}, .drag = 0.4F},
    {"rubber", 2, .stretch = {1500, 0.003F}, .shear = {500}, .bend = {0.04F}, .shape = {7, 0.18F},
     .volume = {3e4F, 0.001F}, .air = {0.5F, 0}, .drag = 0.5F},
    {"jelly", 10, .stretch = {400, 0.005F}, .shear = {130}, .bend = {0.2F}, .shape = {4, 0.06F},
     .volume = {5e4F, 0.001F}, .air = {0.5F, 0}, .drag = 0.3F},
    {"balloon", 0.2F, .stretch = {400, 0.002F}, .shear = {150}, .bend = {1e-5F, 0.005F},
     .shape = {0, 0.1F}, .volume = {5e3F, 0.001F}, .air = {0.5F, 0}, .drag = 0.5F},
    {"metal", 4, .stretch = {1e6F, 0.01F}, .shear = {3e5F}, .bend = {10}, .shape = {60, 0.5F},
     .air = {0.5F, 0}, .elastic_limits = {0.01F, 0.02F, 2, 0.005F}, .drag = 0.2F},
};
// clang-format on

const char *sup_material_name(sup_material material) {
    return (size_t)material < sizeof presets / sizeof *presets ? presets[material].name : NULL;
}

sup_status sup_soft_body_def_material(sup_soft_body_def *def, sup_material material,
                                      sup_error *error) {
    sup_soft_body_def whole;
    SUP_TRY(sup_def_widen(&sup_soft_body_table, def, &whole, error));
    if (!sup_material_name(material))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no material",
                        (uint32_t)material);
    const preset *p = &presets[material];
    whole.density = p->density;
    whole.stretch.stiffness = p->stretch[0];
    whole.stretch.damping = p->stretch[1];
    whole.stretch.max_strain = p->stretch[2];
    whole.shear.stiffness = p->shear[0];
    whole.shear.damping = p->shear[1];
    whole.shear.max_strain = 0;
    whole.bend.stiffness = p->bend[0];
    whole.bend.damping = p->bend[1];
    whole.shape.frequency = p->shape[0];
    whole.shape.damping_ratio = p->shape[1];
    whole.shape.keep_volume = 0;
    whole.stretch.elastic_limit = p->elastic_limits[0];
    whole.shear.elastic_limit = p->elastic_limits[1];
    whole.bend.elastic_limit = p->elastic_limits[2];
    whole.shape.elastic_limit = p->elastic_limits[3];
    whole.volume.stiffness = p->volume[0];
    whole.volume.damping = p->volume[1];
    whole.air.drag = p->air[0];
    whole.air.lift = p->air[1];
    whole.drag = p->drag;
    sup_write_sized(def, &whole);
    return SUP_OK;
}
