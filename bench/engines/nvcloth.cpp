// NvCloth's solver for the processor. docs/benchmarks.md gives the reason for each setting.
// pkg-config: nvcloth
#include "engine.h"

#include <NvCloth/Callbacks.h>
#include <NvCloth/Cloth.h>
#include <NvCloth/Fabric.h>
#include <NvCloth/Factory.h>
#include <NvCloth/Solver.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <foundation/PxErrorCallback.h>
#include <vector>

namespace {

using namespace nv::cloth;
using physx::PxVec3;
using physx::PxVec4;

struct Host : physx::PxAllocatorCallback, physx::PxErrorCallback {
    void *allocate(size_t size, const char *, const char *, int) override {
        return aligned_alloc(64, (size + 63) / 64 * 64);
    }
    void deallocate(void *memory) override {
        free(memory);
    }
    void reportError(physx::PxErrorCode::Enum, const char *message, const char *, int) override {
        fprintf(stderr, "nvcloth: %s\n", message);
    }
};

struct Simulation {
    Factory *factory = NvClothCreateFactoryCPU();
    Solver *solver = factory->createSolver();
    std::vector<Cloth *> cloths;
    float dt = 0;
};

// A phase for each colour of each kind of link.
struct Phases {
    std::vector<uint32_t> indices, set_ends, ends;
    std::vector<float> lengths;
    std::vector<PhaseConfig> configs;
};

PxVec3 vector_of(sup_vec3 v) {
    return {v.x, v.y, v.z};
}

template <typename T> Range<const T> range_of(const std::vector<T> &items) {
    return {items.data(), items.data() + items.size()};
}

void add_links(Phases &phases, const bench_body &body, const bench_links &links) {
    for (uint32_t colour = 0; colour < links.colour_count; colour++) {
        for (uint32_t i = 0; i < links.count; i++) {
            const uint32_t a = links.ends[i][0], b = links.ends[i][1];
            if (links.colours[i] != colour || (body.pinned[a] && body.pinned[b]))
                continue;
            phases.ends.insert(phases.ends.end(), {a, b});
            phases.lengths.push_back(
                (vector_of(body.start[a]) - vector_of(body.start[b])).magnitude());
        }
        const auto phase = static_cast<uint16_t>(phases.indices.size());
        phases.indices.push_back(phase);
        phases.set_ends.push_back(static_cast<uint32_t>(phases.lengths.size()));
        phases.configs.emplace_back(phase);
    }
}

Cloth *make_cloth(Factory &factory, const bench_body &body) {
    Phases phases;
    for (const bench_links &links : {body.shear, body.bend, body.edges})
        add_links(phases, body, links);
    Fabric *fabric =
        factory.createFabric(body.vertex_count, range_of(phases.indices), range_of(phases.set_ends),
                             range_of(phases.lengths), {}, range_of(phases.ends), {}, {}, {});
    std::vector<PxVec4> particles;
    particles.reserve(body.vertex_count);
    for (uint32_t v = 0; v < body.vertex_count; v++)
        particles.emplace_back(vector_of(body.start[v]), body.inverse_masses[v]);
    Cloth *cloth = factory.createCloth(range_of(particles), *fabric);
    fabric->decRefCount();
    cloth->setPhaseConfig(range_of(phases.configs));
    return cloth;
}

// A particle has no radius, so the colliders grow by the cloth's thickness.
void add_collider(Cloth &cloth, const bench_body &body, const sup_collider_def &def) {
    if (def.shape == SUP_COLLIDER_SPHERE) {
        const PxVec4 sphere(vector_of(def.sphere.center), def.sphere.radius + body.thickness);
        cloth.setSpheres({&sphere, &sphere + 1}, cloth.getNumSpheres(), cloth.getNumSpheres());
    } else {
        const PxVec4 plane(vector_of(def.plane.normal).getNormalized(),
                           -def.plane.offset - body.thickness);
        const uint32_t count = cloth.getNumPlanes(), mask = 1U << count;
        cloth.setPlanes({&plane, &plane + 1}, count, count);
        cloth.setConvexes({&mask, &mask + 1}, count, count);
    }
    cloth.setFriction(std::sqrt(body.friction * def.friction));
}

void *create(const bench_setup *setup, uint32_t substeps) {
    static Host host;
    InitializeNvCloth(&host, &host, nullptr, nullptr);
    auto *simulation = new Simulation;
    simulation->dt = static_cast<float>(setup->dt);
    const float frequency = static_cast<float>(substeps) / simulation->dt;
    for (const bench_body *body = setup->bodies; body < setup->bodies + setup->body_count; body++) {
        Cloth *cloth = make_cloth(*simulation->factory, *body);
        cloth->setGravity(vector_of(setup->gravity));
        cloth->setSolverFrequency(frequency);
        cloth->setStiffnessFrequency(frequency);
        cloth->setDamping(PxVec3(1 - std::exp(-body->drag / frequency)));
        for (uint32_t c = 0; c < setup->collider_count; c++)
            add_collider(*cloth, *body, setup->colliders[c]);
        simulation->solver->addCloth(cloth);
        simulation->cloths.push_back(cloth);
    }
    return simulation;
}

void step(void *state) {
    auto *simulation = static_cast<Simulation *>(state);
    Solver &solver = *simulation->solver;
    solver.beginSimulation(simulation->dt);
    for (int chunk = 0; chunk < solver.getSimulationChunkCount(); chunk++)
        solver.simulateChunk(chunk);
    solver.endSimulation();
}

void read_body(void *state, uint32_t body, sup_vec3 *positions) {
    const Cloth &cloth = *static_cast<Simulation *>(state)->cloths[body];
    for (const PxVec4 &particle : cloth.getCurrentParticles())
        *positions++ = {particle.x, particle.y, particle.z};
}

void destroy(void *state) {
    auto *simulation = static_cast<Simulation *>(state);
    for (Cloth *cloth : simulation->cloths) {
        simulation->solver->removeCloth(cloth);
        delete cloth;
    }
    delete simulation->solver;
    NvClothDestroyFactory(simulation->factory);
    delete simulation;
}

const char *excuse(const bench_setup *setup) {
    if (setup->collider_count > 32)
        return "it takes at most 32 colliders";
    for (const bench_body *body = setup->bodies; body < setup->bodies + setup->body_count; body++) {
        if (body->closed)
            return "it has no pressure";
        if (body->vertex_count > UINT16_MAX - 8)
            return "its indices have 16 bits";
    }
    return nullptr;
}

} // namespace

BENCH_ENGINE(nvcloth) = {"nvcloth", create, step, read_body, destroy, excuse, nullptr};
