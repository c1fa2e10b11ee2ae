// Material presets. The cloths are a little softer than measured fabrics, which cost many
// substeps and look no different; the solids are shells that act as filled ones do.
#include "core/error.h"
#include "soft/params.h"
#include <supple/soft_body.h>

typedef struct preset {
    const char *name;
    float density;
    float stretch[3]; // stiffness, damping, max_strain
    float shear[2], bend[2], shape[2], volume[2];
    float drag;
} preset;

// clang-format off
static const preset presets[] = {
    // name     kg/m²  stretch                 shear           bend             shape        volume          drag
    {"none",    0.15F, {0},                    {0},            {0},             {0},         {0},            0},
    {"silk",    0.05F, {300, 0.01F, 0.02F},    {0.1F, 0.001F}, {1e-6F, 0.005F}, {0, 0.1F},   {0},            1.2F},
    {"cotton",  0.15F, {1000, 0.01F, 0.02F},   {1, 0.001F},    {1e-5F, 0.005F}, {0, 0.1F},   {0},            0.6F},
    {"denim",   0.45F, {5000, 0.01F, 0.01F},   {20, 0.001F},   {3e-4F, 0.005F}, {0, 0.1F},   {0},            0.4F},
    {"leather", 1,     {20000, 0.01F, 0.01F},  {300, 0.001F},  {4e-3F, 0.005F}, {0, 0.1F},   {0},            0.3F},
    {"rope",    0.5F,  {50000, 0.01F, 0.005F}, {20, 0.001F},   {1e-3F, 0.005F}, {0, 0.1F},   {0},            0.2F},
    {"rubber",  2,     {1500, 0.003F, 0},      {500, 0},       {0.04F, 0},      {7, 0.18F},  {3e4F, 0.001F}, 0.5F},
    {"jelly",   10,    {400, 0.005F, 0},       {130, 0},       {0.2F, 0},       {4, 0.06F},  {5e4F, 0.001F}, 0.3F},
    {"balloon", 0.2F,  {400, 0.002F, 0},       {150, 0},       {1e-5F, 0.005F}, {0, 0.1F},   {5e3F, 0.001F}, 0.5F},
    {"metal",   4,     {1e6F, 0.01F, 0},       {3e5F, 0},      {10, 0},         {60, 0.5F},  {0},            0.2F},
};
// clang-format on

const char *sup_material_name(sup_material material) {
    return (size_t)material < sizeof presets / sizeof *presets ? presets[material].name : NULL;
}

sup_status sup_soft_body_def_material(sup_soft_body_def *def, sup_material material,
                                      sup_error *error) {
    const sup_def_table *table = &sup_soft_body_table;
    SUP_TRY(sup_check_size(def, table->name, table->first_size, table->size, error));
    if (!sup_material_name(material))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no material",
                        (uint32_t)material);
    const preset *p = &presets[material];
    def->density = p->density;
    def->stretch.stiffness = p->stretch[0];
    def->stretch.damping = p->stretch[1];
    def->stretch.max_strain = p->stretch[2];
    def->shear.stiffness = p->shear[0];
    def->shear.damping = p->shear[1];
    def->bend.stiffness = p->bend[0];
    def->bend.damping = p->bend[1];
    def->shape.frequency = p->shape[0];
    def->shape.damping_ratio = p->shape[1];
    def->volume.stiffness = p->volume[0];
    def->volume.damping = p->volume[1];
    def->drag = p->drag;
    return SUP_OK;
}
