// Supple beside a rigid-body engine: a Bullet ball falls into a Supple hammock, and comes to rest.
// Usage: hammock [BALL_KG]. The hammock weighs 1 kg.
//
// Bullet owns the ball, Supple sees it as a collider, and the collider's impulse goes back to
// Bullet. To keep that calm, a host must:
//  - step both engines in lockstep, one fixed step at a time, and exchange after every step;
//  - put the collider one step ahead of the ball. The impulse reaches the ball late, and a spring
//    that acts late adds energy. Half a step ahead makes up for that, and a whole one also damps;
//  - step fast enough for the lightest thing: 240 Hz holds a third of the cloth's mass still;
//  - set substeps for the heaviest. Supple picks them for the cloth's own weight, and with too few
//    a heavy ball stretches the cloth until it falls through.
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <supple/supple.h>
#include <vector>

namespace {

constexpr int RATE = 240; // Hz
constexpr float STEP = 1.0F / RATE, GRAVITY = 9.81F, RADIUS = 0.2F;

sup_error error;

void check(sup_status status) {
    if (status != SUP_OK) {
        std::puts(error.message);
        std::exit(1);
    }
}

btVector3 to_bullet(sup_vec3 v) {
    return {v.x, v.y, v.z};
}

sup_transform to_supple(const btTransform &transform) {
    const btVector3 &p = transform.getOrigin();
    btQuaternion q = transform.getRotation();
    return {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}, {1, 1, 1}};
}

// A trough of denim, 2 m long, that is pinned at both ends.
sup_soft_body hang_hammock(sup_world *world) {
    constexpr uint32_t ROWS = 25, COLUMNS = 15;
    std::vector<sup_vec3> points;
    std::vector<uint32_t> quads, ends;
    for (uint32_t v = 0; v < ROWS * COLUMNS; v++) {
        uint32_t row = v / COLUMNS, column = v % COLUMNS;
        float along = 2 * float(row) / (ROWS - 1) - 1,
              across = 2 * float(column) / (COLUMNS - 1) - 1;
        float belly = 1 - along * along;
        points.push_back(
            {along, 1.2F - belly * (2 - across * across) / 4, across * (1 + belly) / 4});
        if (row == 0 || row == ROWS - 1)
            ends.push_back(v);
        if (row < ROWS - 1 && column < COLUMNS - 1)
            quads.insert(quads.end(), {v, v + 1, v + COLUMNS + 1, v + COLUMNS});
    }
    sup_mesh mesh{};
    mesh.vertex_count = ROWS * COLUMNS;
    mesh.positions.data = &points[0].x;
    mesh.face_count = (ROWS - 1) * (COLUMNS - 1);
    mesh.face_size = 4;
    mesh.indices = quads.data();
    sup_map pin{};
    pin.kind = SUP_MAP_VERTICES;
    pin.count = 2 * COLUMNS;
    pin.vertices = ends.data();

    sup_soft_body_def def = sup_soft_body_def_default();
    check(sup_soft_body_def_material(&def, SUP_MATERIAL_DENIM, &error));
    def.mesh = &mesh;
    def.pin = &pin;
    def.mass = 1;
    def.substeps = 16;      // enough to catch 30 kg
    def.thickness = 0.012F; // so that the ball does not show between the vertices
    sup_soft_body hammock;
    check(sup_soft_body_create(world, &def, &hammock, &error));
    return hammock;
}

// One step of both. `push` is the cloth's impulse on the ball, from each step for the next.
void step(btDynamicsWorld &bullet, btRigidBody &ball, sup_world *world, sup_collider collider,
          sup_collider_impulse &push) {
    ball.applyCentralImpulse(to_bullet(push.linear));
    ball.applyTorqueImpulse(to_bullet(push.angular)); // the collider's origin is the centre of mass
    bullet.stepSimulation(STEP, 0);

    btTransform ahead;
    ball.predictIntegratedTransform(STEP, ahead);
    sup_transform transform = to_supple(ahead);
    check(sup_collider_set_transform(world, collider, &transform, &error));
    check(sup_world_step(world, 1.0 / RATE, &error));
    check(sup_collider_get_impulse(world, collider, &push, &error));
}

} // namespace

int main(int argc, char **argv) {
    float mass = argc > 1 ? std::strtof(argv[1], nullptr) : 5;
    if (!(mass > 0 && mass < 1e6F)) {
        std::puts("Usage: hammock [BALL_KG]");
        return 2;
    }
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btSphereShape sphere(RADIUS);
    btVector3 inertia;
    sphere.calculateLocalInertia(mass, inertia);
    btRigidBody floor(0, nullptr, &plane), ball(mass, nullptr, &sphere, inertia);
    ball.translate({0.2F, 1.4F, 0.03F});
    ball.setDamping(0.4F, 0.9F); // so that it stops rocking in seconds, not in half a minute
    ball.setActivationState(DISABLE_DEACTIVATION); // asleep, it would ignore the cloth
    btDiscreteDynamicsWorld bullet(&dispatcher, &broadphase, &solver, &configuration);
    bullet.setGravity({0, -GRAVITY, 0});
    bullet.addRigidBody(&floor);
    bullet.addRigidBody(&ball);

    sup_world_def world_def = sup_world_def_default();
    world_def.step_rate = RATE;
    sup_world *world;
    check(sup_world_create(&world_def, &world, &error));
    hang_hammock(world);
    sup_collider_def def = sup_collider_def_default();
    def.shape = SUP_COLLIDER_SPHERE;
    def.sphere.radius = RADIUS;
    def.transform = to_supple(ball.getWorldTransform());
    sup_collider collider;
    check(sup_collider_create(world, &def, &collider, &error));

    sup_collider_impulse push{};
    for (int i = 0; i < 14 * RATE; i++)
        step(bullet, ball, world, collider, push);
    float lift = 0, speed = 0, weight = mass * GRAVITY;
    for (int i = 0; i < RATE; i++) { // the impulses of one second add up to the mean force
        step(bullet, ball, world, collider, push);
        lift += push.linear.y;
        speed = std::fmax(speed, ball.getLinearVelocity().length());
    }
    sup_world_destroy(world);

    float height = ball.getWorldTransform().getOrigin().y() - RADIUS;
    std::printf("The ball weighs %.2f N and the hammock lifts it with %.2f N.\n", weight, lift);
    std::printf("It lies %.2f m above the floor, and moves at under %.3f m/s.\n", height, speed);
    return std::fabs(lift - weight) < 0.05F * weight && height > 0.4F && speed < 0.02F ? 0 : 1;
}
