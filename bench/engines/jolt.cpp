// Jolt's XPBD soft bodies. docs/benchmarks.md gives the reason for each setting.
// pkg-config: jolt
#include "engine.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>
#include <vector>

namespace {

using namespace JPH;

// s^2: the compliance of shear and bend links times the mass of a vertex, in Jolt's own order.
const float link_softness = 3e-6F;
// Jolt has no volume stiffness, so the scene's full pressure would swell a ball.
const float pressure_share = 0.75F;

Vec3 vector_of(sup_vec3 v) {
    return {v.x, v.y, v.z};
}

// One layer, which meets itself.
struct Simulation {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    TempAllocatorImpl scratch{16 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    std::vector<const Body *> bodies;
    float dt = 0;
};

void add_collider(Simulation &simulation, const sup_collider_def &def) {
    BodyCreationSettings settings;
    if (def.shape == SUP_COLLIDER_SPHERE) {
        settings.SetShape(new SphereShape(def.sphere.radius));
        settings.mPosition = RVec3(vector_of(def.sphere.center));
    } else {
        settings.SetShape(
            new PlaneShape(Plane(vector_of(def.plane.normal).Normalized(), -def.plane.offset)));
    }
    settings.mMotionType = EMotionType::Static;
    settings.mFriction = def.friction;
    simulation.system.GetBodyInterface().CreateAndAddBody(settings, EActivation::DontActivate);
}

void add_links(SoftBodySharedSettings &shared, const bench_body &body, const bench_links &links,
               float compliance) {
    for (uint32_t colour = 0; colour < links.colour_count; colour++)
        for (uint32_t i = 0; i < links.count; i++) {
            const uint32_t *ends = links.ends[i];
            if (links.colours[i] == colour && !(body.pinned[ends[0]] && body.pinned[ends[1]]))
                shared.mEdgeConstraints.emplace_back(ends[0], ends[1], compliance);
        }
}

// The first reference to it takes it over.
SoftBodySharedSettings *cook(const bench_body &body, bool keeps_colours) {
    auto *shared = new SoftBodySharedSettings;
    for (uint32_t v = 0; v < body.vertex_count; v++)
        shared->mVertices.emplace_back(Float3(body.start[v].x, body.start[v].y, body.start[v].z),
                                       Float3(0, 0, 0), body.inverse_masses[v]);
    for (uint32_t t = 0; t < body.triangle_count; t++)
        shared->AddFace({body.triangles[t][0], body.triangles[t][1], body.triangles[t][2]});
    const float compliance =
        keeps_colours ? 0 : link_softness * static_cast<float>(body.vertex_count) / body.mass;
    if (!keeps_colours)
        add_links(*shared, body, body.edges, 0);
    add_links(*shared, body, body.shear, compliance);
    add_links(*shared, body, body.bend, compliance);
    if (keeps_colours)
        add_links(*shared, body, body.edges, 0);
    shared->CalculateEdgeLengths();
    const auto coloured = shared->mEdgeConstraints;
    shared->Optimize();
    // This undoes the groups that Jolt shares between threads, so it is safe on one thread alone.
    if (keeps_colours)
        shared->mEdgeConstraints = coloured;
    return shared;
}

void add_body(Simulation &simulation, const bench_body &body, uint32_t substeps,
              bool keeps_colours) {
    SoftBodyCreationSettings settings(cook(body, keeps_colours), RVec3::sZero(), Quat::sIdentity(),
                                      0);
    settings.mNumIterations = substeps;
    settings.mLinearDamping = body.drag;
    settings.mFriction = body.friction;
    settings.mVertexRadius = body.thickness;
    settings.mAllowSleeping = false;
    settings.mUpdatePosition = body.closed; // it keeps a volume precise, and lets pins drift
    BodyInterface &interface = simulation.system.GetBodyInterface();
    Body *soft = interface.CreateSoftBody(settings);
    if (body.closed) {
        // Jolt's pressure is this number / volume.
        auto *motion = static_cast<SoftBodyMotionProperties *>(soft->GetMotionProperties());
        motion->SetPressure(pressure_share * body.pressure * motion->GetVolume());
    }
    interface.AddBody(soft->GetID(), EActivation::Activate);
    simulation.bodies.push_back(soft);
}

template <bool keeps_colours> void *create(const bench_setup *setup, uint32_t substeps) {
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    auto *simulation = new Simulation;
    simulation->dt = static_cast<float>(setup->dt);
    simulation->system.Init(setup->body_count + setup->collider_count, 0, 1024, 1024,
                            simulation->layers, simulation->broad_filter, simulation->pair_filter);
    simulation->system.SetGravity(vector_of(setup->gravity));
    for (uint32_t c = 0; c < setup->collider_count; c++)
        add_collider(*simulation, setup->colliders[c]);
    for (uint32_t b = 0; b < setup->body_count; b++)
        add_body(*simulation, setup->bodies[b], substeps, keeps_colours);
    simulation->system.OptimizeBroadPhase();
    return simulation;
}

void step(void *state) {
    auto *simulation = static_cast<Simulation *>(state);
    simulation->system.Update(simulation->dt, 1, &simulation->scratch, &simulation->jobs);
}

void read_body(void *state, uint32_t body, sup_vec3 *positions) {
    const Body &soft = *static_cast<Simulation *>(state)->bodies[body];
    const auto *motion = static_cast<const SoftBodyMotionProperties *>(soft.GetMotionProperties());
    const RMat44 to_world = soft.GetCenterOfMassTransform();
    for (const SoftBodyVertex &vertex : motion->GetVertices()) {
        const Vec3 p(to_world * vertex.mPosition);
        *positions++ = {p.GetX(), p.GetY(), p.GetZ()};
    }
}

void destroy(void *state) {
    delete static_cast<Simulation *>(state);
}

} // namespace

BENCH_ENGINE(jolt) = {"jolt", create<false>, step, read_body, destroy, nullptr, nullptr};
BENCH_ENGINE(jolt_coloured) = {"jolt_coloured", create<true>, step,   read_body,
                               destroy,         nullptr,      nullptr};
