// Bullet's position-based soft bodies. docs/benchmarks.md gives the reason for each setting.
// pkg-config: bullet
#include "engine.h"

#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <memory>
#include <vector>

namespace {

btVector3 vector_of(sup_vec3 v) {
    return {v.x, v.y, v.z};
}

// Members are destroyed last to first, so the world goes before what is in it.
struct Simulation {
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> colliders;
    std::vector<std::unique_ptr<btSoftBody>> bodies;
    btSoftRigidDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    uint32_t substeps = 0;
    btScalar substep = 0; // s
};

void add_collider(Simulation &simulation, const sup_collider_def &def) {
    btTransform place = btTransform::getIdentity();
    if (def.shape == SUP_COLLIDER_SPHERE) {
        simulation.shapes.emplace_back(new btSphereShape(def.sphere.radius));
        place.setOrigin(vector_of(def.sphere.center));
        // Soft bodies meet a sampled distance field, by default too coarse for a small sphere.
        btSparseSdf<3> &field = simulation.world.getWorldInfo().m_sparsesdf;
        field.setDefaultVoxelsz(btMin(field.m_defaultVoxelsz, def.sphere.radius / 10));
        field.Reset();
    } else {
        // A plane would take the slow path for triangle meshes.
        const btVector3 half_size(50, 5, 50);
        const btVector3 normal = vector_of(def.plane.normal).normalized();
        simulation.shapes.emplace_back(new btBoxShape(half_size));
        place.setRotation(shortestArcQuat(btVector3(0, 1, 0), normal));
        place.setOrigin(normal * (def.plane.offset - half_size.y()));
    }
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, simulation.shapes.back().get());
    info.m_startWorldTransform = place;
    // Bullet multiplies two frictions, where a scene means their geometric mean.
    info.m_friction = std::sqrt(def.friction);
    simulation.colliders.emplace_back(new btRigidBody(info));
    simulation.world.addRigidBody(simulation.colliders.back().get());
}

void add_links(btSoftBody &soft, const bench_body &body, const bench_links &links) {
    for (uint32_t i = 0; i < links.count; i++) {
        const uint32_t *ends = links.ends[i];
        if (!body.pinned[ends[0]] || !body.pinned[ends[1]])
            soft.appendLink(ends[0], ends[1]);
    }
}

void add_body(Simulation &simulation, const bench_body &body) {
    std::vector<btVector3> start;
    start.reserve(body.vertex_count);
    for (uint32_t v = 0; v < body.vertex_count; v++)
        start.push_back(vector_of(body.start[v]));
    simulation.bodies.emplace_back(
        new btSoftBody(&simulation.world.getWorldInfo(), body.vertex_count, start.data(), nullptr));
    btSoftBody &soft = *simulation.bodies.back();
    soft.getCollisionShape()->setMargin(body.thickness);

    for (uint32_t t = 0; t < body.triangle_count; t++)
        soft.appendFace(body.triangles[t][0], body.triangles[t][1], body.triangles[t][2]);
    for (const bench_links &links : {body.edges, body.shear, body.bend})
        add_links(soft, body, links);
    btSoftBodyHelpers::ReoptimizeLinkOrder(&soft);

    soft.setTotalMass(body.mass, true);
    for (uint32_t v = 0; v < body.vertex_count; v++)
        if (body.pinned[v])
            soft.setMass(v, 0);

    btSoftBody::Config &config = soft.m_cfg;
    config.piterations = 1;
    config.collisions = btSoftBody::fCollision::SDF_RS;
    config.kKHR = 1; // still colliders push a vertex all the way out
    config.kDF = std::sqrt(body.friction);
    config.kDP = 1 - std::exp(-body.drag * simulation.substep);
    if (body.closed) {
        // Bullet's pressure is kPR / volume + kVC * (rest volume - volume).
        soft.setPose(true, false);
        config.kPR = body.pressure * soft.getVolume();
        config.kVC = body.volume_stiffness / soft.getVolume();
    }
    simulation.world.addSoftBody(&soft);
}

void *create(const bench_setup *setup, uint32_t substeps) {
    auto *simulation = new Simulation;
    simulation->substeps = substeps;
    simulation->substep = static_cast<btScalar>(setup->dt / substeps);
    simulation->world.getWorldInfo().m_gravity = vector_of(setup->gravity);
    for (uint32_t c = 0; c < setup->collider_count; c++)
        add_collider(*simulation, setup->colliders[c]);
    for (uint32_t b = 0; b < setup->body_count; b++)
        add_body(*simulation, setup->bodies[b]);
    return simulation;
}

void step(void *state) {
    auto *simulation = static_cast<Simulation *>(state);
    for (uint32_t i = 0; i < simulation->substeps; i++)
        simulation->world.stepSimulation(simulation->substep, 0);
}

void read_body(void *state, uint32_t body, sup_vec3 *positions) {
    const btSoftBody::tNodeArray &nodes = static_cast<Simulation *>(state)->bodies[body]->m_nodes;
    for (int v = 0; v < nodes.size(); v++)
        positions[v] = {nodes[v].m_x.x(), nodes[v].m_x.y(), nodes[v].m_x.z()};
}

void destroy(void *state) {
    delete static_cast<Simulation *>(state);
}

} // namespace

BENCH_ENGINE(bullet) = {"bullet", create, step, read_body, destroy, nullptr, nullptr};
