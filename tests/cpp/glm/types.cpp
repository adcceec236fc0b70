// glm's types take the batch path as they are. .ci/cpp compiles this, since `cargo test` does not need glm.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "../fixture.hpp"

static_assert(is_batched<glm::vec2>(TWEEN_TYPE_F32, 2) && is_batched<glm::vec3>(TWEEN_TYPE_F32, 3));
static_assert(is_batched<glm::vec4>(TWEEN_TYPE_F32, 4) && is_batched<glm::quat>(TWEEN_TYPE_QUATERNION, 4));
static_assert(is_batched<glm::dvec3>(TWEEN_TYPE_F64, 3) && is_batched<glm::ivec2>(TWEEN_TYPE_I32, 2));
static_assert(is_batched<glm::u8vec4>(TWEEN_TYPE_COLOR8, 4));

/// A matrix is mixed by its operators.
void blend(Manager &tweens, glm::mat4 &matrix) { tweens.to(matrix, glm::mat4(2), 1); }
