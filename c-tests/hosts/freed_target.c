/* A host's mistake: a target is freed while its tween runs. Only the library touches it afterwards, so
 * AddressSanitizer's report shows that it watches the library. */

#include <stdlib.h>
#include <tween.h>

int main(void) {
    TweenManager manager = tween_manager_create(NULL);
    float *target = calloc(1, sizeof *target);
    tween_to_floats(manager, target, 1, &(float){8}, 1);
    tween_manager_update(manager, 0.25);
    free(target);
    tween_manager_update(manager, 0.25);
    return tween_manager_destroy(manager);
}
