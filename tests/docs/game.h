// What the manual's fragments of C take a game to have. They are compiled, and not linked.
#include <supple/supple.h>

extern sup_world *world;
extern sup_error error;
extern double distance, dt;
extern bool has_jumped;
extern sup_scene *scene;
extern sup_dvec3 camera_position;
extern sup_transform place;
extern void *buffer;

extern sup_node hero, *joints;
extern sup_clip walk, run;
extern sup_clip_def clip;
extern sup_soft_body cape, sheet;
extern sup_jiggle jelly;
extern sup_emitter stars;
extern sup_emitter_def rockets;

extern sup_mesh mesh;
extern sup_skinned_mesh skinned;
extern sup_buffer lookups;
extern const char **joint_names;
extern float *animated, *swung;
extern sup_matrix *inverse_binds;
extern sup_fitted_capsule *capsules;
extern uint32_t *indices, index_count, joint_count, input_count, capacity, count;
extern uint32_t drawn_version;
extern int32_t *parents;
extern struct uv { float u, v; } * uvs;

extern sup_texture_layout *layout;
extern sup_texture_layout_info info;
extern void *mapped_pixels;
extern size_t mapped_pitch;
extern int state, next_state, offset_texture;

void upload_indices(const uint32_t *from, uint32_t length);
void upload_weights(const float *weights);
void draw(const sup_jiggle_pass *pass, int source, int target);
void draw_particles(sup_emitter emitter);
void swap(int *a, int *b);
