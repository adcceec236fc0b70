/* A host's mistake: two managers on two threads write one float. Only the library touches it, so ThreadSanitizer's
 * report shows that the library is instrumented. */

#include <pthread.h>
#include <tween.h>

static void *update(void *manager) {
    for (int frame = 0; frame < 100; frame++) tween_manager_update(*(TweenManager *)manager, 0.001);
    return NULL;
}

int main(void) {
    static float shared;
    TweenManager managers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        managers[i] = tween_manager_create(NULL);
        tween_to_floats(managers[i], &shared, 1, &(float){8}, 1);
    }
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, update, &managers[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    return 0;
}
