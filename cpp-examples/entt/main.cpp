// EnTT and glm: tweens on an engine's own entities, and where in the frame to update them.

#include <cstdio>
#include <entt/entity/handle.hpp>
#include <entt/entity/registry.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <tween.hpp>

/// Relative to the parent.
struct Transform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    entt::entity parent = entt::null;
};

struct WorldMatrix {
    glm::mat4 value{1};
};

struct Tint {
    glm::vec4 value{1};
};

// Components move in memory as others come and go, so tweens look them up instead of keeping their addresses.
template <>
struct tween::EntityTraits<entt::handle> {
    template <class T>
    static T *part(entt::handle entity, T Transform::*member) {
        Transform *transform = entity ? entity.try_get<Transform>() : nullptr;
        return transform ? &(transform->*member) : nullptr;
    }

    static glm::vec3 *position(entt::handle entity) { return part(entity, &Transform::position); }
    static glm::quat *rotation(entt::handle entity) { return part(entity, &Transform::rotation); }
    static glm::vec3 *scale(entt::handle entity) { return part(entity, &Transform::scale); }
    static tween::Key key(entt::handle entity) { return entity.entity(); }
};

class World {
public:
    entt::registry registry;
    /// After the registry, so that it is destroyed first: its last callbacks may still use entities.
    tween::Manager tweens;
    /// The way to move thousands: all of an update's tints arrive in one batch.
    tween::Accessor<entt::entity, glm::vec4> tint = tweens.add_accessor<entt::entity>([this](entt::entity entity) {
        Tint *found = registry.try_get<Tint>(entity);
        return found ? &found->value : nullptr;
    });

    World() { registry.on_destroy<Transform>().connect<&World::end_tweens_of>(*this); }
    ~World() { registry.on_destroy<Transform>().disconnect(this); }

    entt::handle spawn(const Transform &transform) {
        const entt::handle entity{registry, registry.create()};
        entity.emplace<Transform>(transform);
        entity.emplace<WorldMatrix>();
        entity.emplace<Tint>();
        return entity;
    }

    template <class Gameplay>
    void frame(double dt, Gameplay gameplay) {
        // 1. Input and gameplay start and kill tweens. What they start moves in this same frame.
        gameplay();
        // 2. Tweens write local transforms. No view is being iterated, so callbacks may create and destroy entities.
        tweens.update(dt);
        // 3. The hierarchy, and then physics and rendering, see this frame's values.
        for (auto [entity, world] : registry.view<WorldMatrix>().each()) world.value = matrix_of(entity);
    }

private:
    void end_tweens_of(entt::registry &, entt::entity entity) { tweens.kill_owner(entity); }

    glm::mat4 matrix_of(entt::entity entity) const {
        if (!registry.valid(entity)) return glm::mat4(1);
        const Transform &local = registry.get<Transform>(entity);
        return glm::scale(glm::translate(matrix_of(local.parent), local.position) * glm::mat4_cast(local.rotation),
                          local.scale);
    }
};

int main() {
    World world;
    const entt::handle spark = world.spawn({}), ship = world.spawn({}), turret = world.spawn({});
    turret.get<Transform>().parent = ship;

    world.frame(1.0 / 60, [&] {
        const glm::quat quarter_turn = glm::angleAxis(glm::radians(90.f), glm::vec3(0, 0, 1));
        world.tweens.create_for(ship).move_to(ship, {10, 0, 0}, 1).parallel().rotate_to(ship, quarter_turn, 1);
        world.tweens.create_for(turret).move_to(turret, {2, 0, 0}, 0.5).scale_to(turret, glm::vec3(1.5f), 0.5);

        // Destroying the spark ends its endless pulse, and moves the turret's components into its slots.
        world.tweens.create_for(spark).scale_to(spark, glm::vec3(2), 0.1).set_loops(0, tween::Repeat::Yoyo);
        world.tweens.create_for(spark)
            .to(tween::color(world.tint(spark), tween::ColorMode::Oklab), {1, 0.3f, 0, 0}, 0.25)
            .call([&] { world.registry.destroy(spark); });
    });
    for (int frame = 1; frame < 60; ++frame) world.frame(1.0 / 60, [] {});

    // The turret moved along the ship's own x axis, which now points up.
    const glm::vec3 muzzle = turret.get<WorldMatrix>().value[3];
    std::printf("the turret is at (%.2f, %.2f, %.2f)\n", muzzle.x, muzzle.y, muzzle.z);
    return !(glm::distance(muzzle, glm::vec3(10, 2, 0)) < 1e-4f && !spark && world.tweens.stats().animations == 0);
}
