#include <stddef.h>
#include <tween.h>

int main(void) {
    TweenManager manager = tween_manager_create(NULL);
    float x = 0;
    const float end = 10;
    tween_to_floats(manager, &x, 1, &end, 1.0);
    tween_manager_update(manager, 1.0);
    return tween_manager_destroy(manager) != TWEEN_OK || x != end;
}
